// The table of a score card: what each total means.

import { percent, probability, proportion } from '../../core/wording.js';
import { leastPatients } from '../../data/few.js';
import { publishedRiskNote } from '../../model/published-risk.js';
import type { Index } from '../../model/schema.js';
import { statedBaseRates } from '../../probability/base-rates.js';
import { type Markup, markup } from '../../report/markup.js';
import { type LookupRow, lookupTables } from '../../scoring/lookup.js';
import { likelihoodRatioText, riskText } from '../../scoring/phrases.js';
import type { Source } from '../entries.js';

/** With no base rate stated, the reader picks among these. The study's own is no clinic's. */
const commonRates = [0.1, 0.25, 0.5, 0.75, 0.9];

type Figure = [estimate: number | null | undefined, lower?: number | null, upper?: number | null];

interface Column {
  heading: string;
  figures: Figure[];
  format(value: number): string;
}

const odds = (share: number | null): number | null => (share === null ? null : share / (1 - share));

export function totalsTable({ model, rates }: Source, index: Index): Markup {
  const { name, target, contrast, evidence } = index;
  const [stated] =
    rates.length > 0
      ? statedBaseRates(model, model.indices, { baseRates: Object.fromEntries(rates) })[model.indices.indexOf(index)]!
      : [];
  const shares = stated ? [stated.rbr] : commonRates;
  // At even odds, a probability's limits give those of the likelihood ratio.
  const [even, ...atRates] = lookupTables(model, { index: name, rbr: [0.5, ...shares] }).tables;
  const rows = even!.rows.toReversed();
  const column = (
    heading: string,
    format: Column['format'],
    figure: (row: LookupRow) => Figure,
    from = rows,
  ): Column[] => {
    const figures = from.map(figure);
    return figures.some(([estimate]) => typeof estimate === 'number') ? [{ heading, format, figures }] : [];
  };
  const ratios = column('Likelihood ratio', likelihoodRatioText, (row) => [
    row.likelihoodRatio,
    odds(row.probabilityLower),
    odds(row.probabilityUpper),
  ]);
  const probabilities = atRates.flatMap((table) =>
    column(
      percent(table.rbr!),
      probability,
      (row) => [row.probability, row.probabilityLower, row.probabilityUpper],
      table.rows.toReversed(),
    ),
  );
  const accuracy = [
    ...column('Sensitivity', proportion, (row) => [row.sensitivity, row.sensitivityLower, row.sensitivityUpper]),
    ...column('Specificity', proportion, (row) => [row.specificity, row.specificityLower, row.specificityUpper]),
  ];
  const risks = column('Published risk', riskText, (row) => [row.publishedRisk]);
  const columns = [...risks, ...ratios, ...probabilities, ...accuracy];
  if (columns.length === 0 || rows.length === 0)
    return markup`<p>The model holds no evidence on what a total means.</p>`;

  const above = (own: Column[], text: string): Markup | false =>
    own.length > 0 && markup`<th colspan="${own.length}" scope="colgroup">${text}</th>`;
  const likelihood = evidence?.likelihood;
  const notes = [
    index.publishedRisk && publishedRiskNote(target, index.publishedRisk.source),
    probabilities.length > 0 &&
      `The base rate is the share with ${target} among your patients who have ${target} or ${contrast}${stated ? ` (${stated.source})` : ''}.`,
    ratios.length > 0 && `A likelihood ratio above 1 favours ${target}, and one below 1 favours ${contrast}.`,
    likelihood?.kind === 'none' && `There are no probabilities, as ${likelihood.reason}.`,
    columns.some(({ figures }) => figures.some(([, lower]) => typeof lower === 'number')) &&
      'Small figures are 95% intervals.',
    evidence?.cuts?.known &&
      accuracy.some(({ figures }) => figures.some(([estimate]) => estimate === null)) &&
      `A blank means that fewer than ${leastPatients} patients lay beyond that total.`,
    evidence && `The figures come from ${evidence.source}.`,
    evidence?.cuts?.reason,
  ];
  return markup`<table class="totals">
<thead>
<tr><td colspan="${1 + risks.length + ratios.length}"></td>${above(probabilities, `Probability of ${target}, at a base rate of`)}${above(accuracy, 'This total or more')}</tr>
<tr><th scope="col">Total</th>${columns.map(({ heading }) => markup`<th scope="col">${heading}</th>`)}</tr>
</thead>
<tbody>
${rows.map(({ raw }, at) => markup`<tr><th scope="row">${raw}</th>${columns.map((own) => cell(own, at))}</tr>\n`)}</tbody>
</table>
<p class="notes">${notes.filter(Boolean).join(' ')}</p>`;
}

function cell({ figures, format }: Column, at: number): Markup {
  const [estimate, lower, upper] = figures[at]!;
  if (typeof estimate !== 'number') return markup`<td></td>`;
  const [from, to] = [lower, upper].map((limit) => (typeof limit === 'number' ? format(limit) : undefined));
  // A dash before ">" would read as an arrow.
  const limits = from === to ? from : [from, to].join(to?.startsWith('>') ? ' to ' : '–');
  return markup`<td>${format(estimate)} ${limits && markup`<small>${limits}</small>`}</td>`;
}
