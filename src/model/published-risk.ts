// The risk that a source printed for its own population. It is no patient's probability at another base rate.
import * as v from 'valibot';
import { inverseLogit } from '../numeric/logit.js';
import { apply, argument, compile, type Expression } from './expression.js';
import { number } from './fields.js';
import { type Band, bandEntries, withinBand } from './terms.js';

/** Whose risk it is, in words. */
const source = v.string();

export const publishedRiskSchema = v.variant('kind', [
  /** The raw score is the log odds of the target. */
  v.strictObject({ kind: v.literal('logistic'), source }),
  /** The risk in each band of raw scores, from the lowest. A score in no band has none. */
  v.strictObject({
    kind: v.literal('table'),
    source,
    rows: v.pipe(
      v.array(v.strictObject({ ...bandEntries, risk: v.pipe(number, v.minValue(0), v.maxValue(1)) })),
      v.nonEmpty(),
    ),
  }),
]);

export type PublishedRisk = v.InferOutput<typeof publishedRiskSchema>;
export type RiskRow = Extract<PublishedRisk, { kind: 'table' }>['rows'][number];

/** A sum of decimals can miss a limit by a hair, as 0.1 + 0.7 misses 0.8. Within this, it counts as the limit. */
export const hair = 1e-7;

/** Whether a total lies in a band. */
function totalWithin({ above, atLeast, below, atMost }: Band, total: Expression): Expression {
  const moved = (limit: number | undefined, by: number): number | undefined =>
    limit === undefined ? undefined : Number((limit + by).toFixed(9));
  return withinBand(
    {
      above: moved(above, hair),
      atLeast: moved(atLeast, -hair),
      below: moved(below, -hair),
      atMost: moved(atMost, hair),
    },
    total,
  );
}

/** Gives the function from a raw score to its published risk, which is null where the source gave none. */
export function publishedRiskAt(published: PublishedRisk | undefined): (raw: number) => number | null {
  if (!published) return () => null;
  if (published.kind === 'logistic') return inverseLogit;
  const bands = published.rows.map((row) => ({ risk: row.risk, holds: compile(totalWithin(row, argument)) }));
  return (raw) => bands.find(({ holds }) => holds(raw))?.risk ?? null;
}

/** The same as cases for an export; `otherwise` holds where none does. */
export function publishedRiskCases(
  published: PublishedRisk,
  raw: Expression,
): { cases: [Expression, Expression][]; otherwise: Expression | null } {
  if (published.kind === 'table')
    return { cases: published.rows.map((row) => [totalWithin(row, raw), row.risk]), otherwise: null };
  // Further out, some programs overflow.
  return {
    cases: [[apply('<', raw, -40), 0]],
    otherwise: apply('/', 1, apply('+', 1, { op: 'exp', of: apply('-', 0, raw) })),
  };
}

/** To stand wherever a published risk is shown. */
export function publishedRiskNote(target: string, source: string): string {
  return `The published risk of ${target} comes from ${source.replace(/\.$/, '')}. It holds for the source's population, and may not for your patients.`;
}
