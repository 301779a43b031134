// Many pairs at a glance, in place of a paragraph for each.
import { listed, proportion, spanned } from '../core/wording.js';
import type { Estimate } from '../numeric/estimate.js';
import { type Block, details, note } from '../report/report.js';
import { dataOf, estimateField, type Field, table, textField } from '../report/table.js';

export interface PairStanding {
  name: string;
  target: string;
  contrast: string;
  /** Null where the pair has no index, or it could not be checked. */
  auc: Estimate | null;
  /** What a reader must know of this pair, each in a few words that other pairs may share. */
  doubts: string[];
}

/** Three diagnoses have three pairs, whose verdicts are quickly read. */
export const hasManyPairs = (pairs: number): boolean => pairs > 3;

/** A matrix with more diagnoses than this is too wide for a terminal. */
const mostColumns = 10;

/** One short verdict and a matrix of AUCs, with the pairs' own `verdicts` as details. `kind` names the AUCs, such as `cross-validated AUC`. */
export function pairOverview(
  groups: readonly string[],
  pairs: readonly PairStanding[],
  kind: string,
  verdicts: readonly Block[],
): Block[] {
  const checked = pairs.filter(({ auc }) => auc).sort((a, b) => a.auc!.estimate - b.auc!.estimate);
  const byDoubt = new Map<string, string[]>();
  for (const { name, doubts } of pairs)
    for (const doubt of doubts) if (!byDoubt.get(doubt)?.push(name)) byDoubt.set(doubt, [name]);
  const cautioned = checked.filter(({ name }) =>
    verdicts.some(
      (block) =>
        block.type === 'note' && block.title?.startsWith(`${name}:`) && ['caution', 'bad'].includes(block.tone),
    ),
  );
  const [weakest] = checked;
  const sentences = [
    weakest &&
      `The ${kind}s run from ${spanned(
        checked.map(({ auc }) => auc!.estimate),
        proportion,
      )}; the hardest pair is ${weakest.target} versus ${weakest.contrast} (${weakest.name}).`,
    ...[...byDoubt].map(
      ([doubt, names]) => `${doubt}: ${names.length === pairs.length ? 'every pair' : listed(names, 8)}.`,
    ),
    `The full report has each pair's own verdict${
      cautioned.length > 0
        ? `, with cautions for ${listed(
            cautioned.map(({ name }) => name),
            8,
          )}`
        : ''
    }.`,
  ];
  const byGroups = new Map(
    pairs.flatMap((pair) =>
      [
        [pair.target, pair.contrast],
        [pair.contrast, pair.target],
      ].map((key) => [JSON.stringify(key), pair]),
    ),
  );
  const column = (other: string, at: number): Field<string> => ({
    ...textField(String(at + 1), (own: string) => {
      const auc = byGroups.get(JSON.stringify([own, other]))?.auc;
      return own === other ? '' : auc ? proportion(auc.estimate) : '-';
    }),
    numeric: true,
  });
  const data = dataOf(pairs, [
    textField('Index', ({ name }) => name),
    textField('First diagnosis', ({ target }) => target),
    textField('Second diagnosis', ({ contrast }) => contrast),
    estimateField('AUC', ({ auc }) => auc),
  ]);
  const notes =
    checked.length < pairs.length ? ['A dash marks a pair with no index, or one that could not be checked.'] : [];
  const matrix = table({ id: 'overview', title: `The ${kind} of each pair`, notes, data }, groups, [
    textField('Diagnosis', (name) => `${groups.indexOf(name) + 1}. ${name}`),
    ...groups.map(column),
  ]);
  return [
    note(
      byDoubt.size + cautioned.length > 0 ? 'caution' : 'good',
      sentences.filter(Boolean).join(' '),
      `The ${pairs.length} pairs`,
    ),
    ...(groups.length > mostColumns ? details(matrix) : [matrix]),
    // One with no title already speaks for several pairs.
    ...verdicts.flatMap((block) => (block.type === 'note' && !block.title ? block : details(block))),
  ];
}
