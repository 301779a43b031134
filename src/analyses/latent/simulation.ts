import {
  type Estimand,
  type LatentStudyCell,
  latentStudy,
  type SimulateLatentResult,
} from '../../accuracy/latent/study/simulation.js';
import { counted, percent, thousandths, withThousands } from '../../core/wording.js';
import { sum } from '../../numeric/summary.js';
import { type Block, details, note, type Report } from '../../report/report.js';
import { type Field, numberField, table, textField } from '../../report/table.js';
import { simulationAnalysis } from '../simulate/analysis.js';
import { errorNote, figureField, runSubtitle } from '../simulate/present.js';

const headers: Record<Estimand, string> = {
  prevalence: 'Prevalence',
  cultureSensitivity: 'Culture Se',
  cultureSpecificity: 'Culture Sp',
  serologySensitivity: 'Serology Se',
  serologySpecificity: 'Serology Sp',
};
const estimands = Object.keys(headers) as Estimand[];

const truthOf = ({ mechanism, sd }: LatentStudyCell): string => (sd > 0 ? `${mechanism} ${sd}` : mechanism);
const design: Field<LatentStudyCell>[] = [textField('Truth, SD', truthOf), textField('Model', (cell) => cell.model)];

function verdict({ cells }: SimulateLatentResult): Block {
  const least = new Map<string, number>();
  for (const cell of cells) {
    const coverages = estimands.flatMap((name) => cell[name].coverage?.value ?? []);
    if (coverages.length > 0) least.set(cell.model, Math.min(least.get(cell.model) ?? 1, ...coverages));
  }
  const failed = sum(cells.map((cell) => cell.failed.count));
  const fits = counted(sum(cells.map((cell) => cell.failed.n)), 'fit');
  const lowest = [...least].map(([model, coverage]) => `${model} ${percent(coverage)}`).join(', ') || 'not known';
  const text = `The lowest coverage of each model's 95% intervals: ${lowest}. Of ${fits}, ${withThousands(failed)} failed.`;
  return note('neutral', text);
}

function present(result: SimulateLatentResult): Report {
  const { cells } = result;
  const figures = (part: 'bias' | 'coverage' | 'empiricalSe', format: (value: number) => string) =>
    estimands.map((name) => figureField(headers[name], (cell: LatentStudyCell) => cell[name][part], format));
  const all = cells.flatMap((cell) => estimands.map((name) => cell[name]));
  const notes = [
    'Se is sensitivity and Sp specificity, for the median person. The four serological tests are pooled. Fits that failed are left out.',
    errorNote(
      all.map(({ bias }) => bias),
      all.map(({ coverage }) => coverage),
    ),
  ];
  return {
    title: 'Latent class models under each kind of dependence',
    subtitle: `${counted(result.people, 'person', 'people')}; ${runSubtitle(result, new Set(cells.map(truthOf)).size)}`,
    blocks: [
      verdict(result),
      table({ id: 'coverage', title: 'Coverage of 95% credible intervals', notes }, cells, [
        ...design,
        ...figures('coverage', (share) => percent(share, 1)),
        numberField('Failed', (cell) => cell.failed.count),
      ]),
      ...details(
        table({ id: 'bias', title: 'Bias of the posterior median' }, cells, [
          ...design,
          ...figures('bias', thousandths),
        ]),
        table({ id: 'empirical-se', title: 'Empirical standard error' }, cells, [
          ...design,
          ...figures('empiricalSe', thousandths),
        ]),
        table({ id: 'fits', title: 'Fits that were retried, and that still failed' }, cells, [
          ...design,
          numberField('Retried', (cell) => cell.retried.count),
          numberField('Failed', (cell) => cell.failed.count),
        ]),
      ),
    ],
  };
}

export const simulateLatentAnalysis = simulationAnalysis(latentStudy, {
  present,
});
