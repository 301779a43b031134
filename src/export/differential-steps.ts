// The differential of src/scoring/differential.ts, as expressions.
import { groupNames, linksOf } from '../model/differential.js';
import { apply, call, type Expression, named } from '../model/expression.js';
import { inputNames } from '../model/parts.js';
import type { Index, Model } from '../model/schema.js';
import { type Arithmetic, coupledWeight, tieTolerance } from '../probability/coupling.js';
import { cautionCheck } from '../scoring/checks.js';
import { comparedOn } from '../scoring/likeness.js';
import { addEntered, addStatus, incomplete, sound } from './checks.js';
import type { Case } from './formula.js';
import type { Known } from './index-steps.js';
import { addLikeness } from './likeness.js';
import { type Steps, whereAny } from './steps.js';

const subject = 'differential';

const expressions: Arithmetic<Expression> = {
  sum: (parts) => apply('+', ...parts),
  times: (left, right) => apply('*', left, right),
  over: (top, bottom) => apply('/', top, bottom),
};

/** `logRatios` holds each index's log likelihood ratio, wherever its entries are sound. */
export function addDifferential(
  steps: Steps,
  model: Model,
  logRatios: ReadonlyMap<Index, Expression | undefined>,
  { protocol, inputs, rates: stated }: Known,
): void {
  const names = groupNames(model);
  const links = linksOf(model, names);
  const indices = links.map(({ index }) => index);
  const needed = inputNames(indices);
  const used = [...inputs.values()].filter(({ name }) => needed.has(name));
  const typed = names.map((name) => named(stated.find(({ group }) => group === name)!.name));
  const { rates, lacksRates } = addRates(steps, typed);
  const tooFew = apply('<', apply('+', ...rates.map((rate) => call('indicator', apply('>', rate, 0)))), 2);
  const entered = steps.add(subject, 'left', {
    cases: [[tooFew, incomplete]],
    otherwise: addEntered(steps, subject, protocol, used),
  });
  const [compared] = comparedOn({ ...model, indices });
  const { code, unlike } = addLikeness(steps, subject, compared, model.atypicalAbove, used, entered);

  const first = steps.list.length;
  addStatus(steps, subject, 'Differential status', code, inputs.values());
  const unscored: Case = [apply('!=', code, sound), null];
  const farOut = used.flatMap((entry) => cautionCheck(entry, named(entry.value))?.when ?? []);
  const unlikeRanked = unlike?.map((own, at) => apply('or', apply('=', rates[names.indexOf(compared[at]!)]!, 0), own));
  if (unlikeRanked || farOut.length > 0)
    steps.add(subject, 'caution', {
      title: 'Differential caution',
      codes: ['none', 'a value is far from any in the cohort', 'unlike any of these groups'],
      cases: [unscored, ...whereAny(unlikeRanked ? [apply('and', ...unlikeRanked)] : [], 2), ...whereAny(farOut, 1)],
      otherwise: 0,
    });

  const ratios = new Map(
    links.flatMap(({ index, target, contrast }): [string, Expression][] => {
      const ratio = call('exp', logRatios.get(index)!);
      return [
        [`${target} ${contrast}`, ratio],
        [`${contrast} ${target}`, apply('/', 1, ratio)],
      ];
    }),
  );
  const weights = names.map((name, own) =>
    steps.add(name, 'weight', {
      cases: [unscored],
      otherwise: coupledWeight(expressions, rates, (over, under) => ratios.get(`${over} ${under}`) ?? 1, own),
    }),
  );
  const total = steps.add(subject, 'total', { cases: [unscored], otherwise: apply('+', ...weights) });
  const aside = (own: number): Case => [apply('=', rates[own]!, 0), null];
  names.forEach((name, own) => {
    steps.add(name, 'probability', {
      title: `Differential: probability of ${name}`,
      type: 'probability',
      cases: [unscored, aside(own), [lacksRates, null]],
      otherwise: apply('/', weights[own]!, total),
    });
  });
  names.forEach((name, own) => {
    // As in `ranking`, a tie goes to the earlier name.
    const above = names.flatMap((other, at) =>
      at === own
        ? []
        : call(
            'indicator',
            apply('>', apply('/', weights[at]!, weights[own]!), other < name ? 1 - tieTolerance : 1 + tieTolerance),
          ),
    );
    steps.add(name, 'rank', {
      title: `Differential: rank of ${name}`,
      type: 'whole',
      cases: [unscored, aside(own)],
      otherwise: apply('+', 1, ...above),
    });
  });
  for (const step of steps.list.slice(first)) step.leads = true;
}

/** The rates to couple with: 0 for a diagnosis that is set aside, and all equal unless every other has a sound one. */
function addRates(steps: Steps, typed: readonly Expression[]): { rates: Expression[]; lacksRates: Expression } {
  const any = (holds: (rate: Expression) => Expression): Expression => apply('or', ...typed.map(holds));
  const lacking = steps.add(subject, 'unrated', {
    cases: [
      [any((rate) => call('isBlank', rate)), 1],
      [any((rate) => apply('<', rate, 0)), 1],
      // A count beside a share, as in `mixedRates`.
      [
        apply(
          'and',
          any((rate) => apply('>=', rate, 1)),
          any((rate) => apply('and', apply('>', rate, 0), apply('<', rate, 1))),
        ),
        1,
      ],
    ],
    otherwise: 0,
  });
  const lacksRates = apply('=', lacking, 1);
  const rates = typed.map((rate) =>
    steps.add(subject, 'prior', {
      cases: [
        [call('isBlank', rate), 1],
        [apply('=', rate, 0), 0],
        [lacksRates, 1],
      ],
      otherwise: rate,
    }),
  );
  return { rates, lacksRates };
}
