import type { EstimateSummary } from '../../accuracy/simulation/summaries.js';
import {
  type VerificationScenario as Scenario,
  type SimulateVerificationResult,
  verificationSimulation,
} from '../../accuracy/verification/simulation/simulate.js';
import { percent, spanned, thousandths, withThousands } from '../../core/wording.js';
import { type Block, note, type Report } from '../../report/report.js';
import { type Field, numberField, table, textField } from '../../report/table.js';
import { simulationAnalysis } from '../simulate/analysis.js';
import { errorNote, failureNotes, figureField, runSubtitle } from '../simulate/present.js';

export const simulateVerificationAnalysis = simulationAnalysis(verificationSimulation, {
  present,
});

function present(result: SimulateVerificationResult): Report {
  const { conditions } = result;
  const design = designOf(conditions);
  const name = textField<Scenario>('Verified', (row) => row.scheme);
  const named = [name, ...design.varied];
  const summaries = conditions.flatMap(({ bootstrap, corrected }) => [bootstrap, corrected.auc, corrected.sensitivity]);
  const errors = errorNote(
    summaries.flatMap(({ mean, width }) => [mean, width]),
    [...summaries.map(({ coverage }) => coverage), ...conditions.flatMap(({ falseNegatives }) => falseNegatives)],
  );
  const estimates = (id: string, title: string, get: (row: Scenario) => EstimateSummary, notes: string[] = []): Block =>
    table({ id, title, notes }, conditions, [...named, ...estimateFields(get)]);
  const cut = `the lowest ${percent(conditions[0]!.negativeDeciles / 10)} testing negative`;
  return {
    title: 'Simulation: partial verification',
    subtitle: [runSubtitle(result, conditions.length), ...design.shared].join('; '),
    blocks: [
      verdict(conditions),
      ...failureNotes(conditions.map(({ failed }) => failed)),
      table(
        {
          id: 'false-negatives',
          title: `Studies by their number of verified false negatives, with ${cut}`,
          notes: ['Bounds only: a stratum had nobody verified. Such a study counts below in coverage and width alone.'],
        },
        conditions,
        [
          ...named,
          ...['None', 'One', 'Two', 'More'].map((header, at) =>
            figureField<Scenario>(header, (row) => row.falseNegatives[at], percent),
          ),
          figureField('Bounds only', (row) => row.bounded, percent),
        ],
      ),
      estimates('bootstrap', "The paper's AUC over deciles, with a bootstrap interval", (row) => row.bootstrap),
      estimates('auc', 'Corrected AUC, with the default interval', (row) => row.corrected.auc),
      estimates('sensitivity', 'Corrected sensitivity, with the default interval', (row) => row.corrected.sensitivity, [
        `2.5%, 97.5%: percentiles of the estimate. Width: the mean width of its 95% interval. ${errors}`,
      ]),
    ],
  };
}

/** What differs among the conditions gets a column, and the rest is said once. */
function designOf(conditions: readonly Scenario[]): { varied: Field<Scenario>[]; shared: string[] } {
  const factors = [
    numberField<Scenario>('People', (row) => row.people, withThousands),
    numberField<Scenario>('Prevalence', (row) => row.prevalence),
    numberField<Scenario>('AUC', (row) => row.auc),
    numberField<Scenario>('Normal cases', (row) => row.normalCases, percent),
  ];
  const varied = factors.filter((field) => new Set(conditions.map((row) => field.data(row)[0])).size > 1);
  const shared = factors.filter((field) => !varied.includes(field) && field.data(conditions[0]!)[0] !== 0);
  return {
    varied,
    shared: shared.map(
      (field) => `${field.header.replace(/^.(?=[a-z])/, (first) => first.toLowerCase())} ${field.show(conditions[0]!)}`,
    ),
  };
}

function estimateFields(get: (row: Scenario) => EstimateSummary): Field<Scenario>[] {
  return [
    numberField('Truth', (row) => get(row).truth, thousandths),
    figureField('Mean', (row) => get(row).mean, thousandths),
    figureField('2.5%', (row) => get(row).quantiles[0], thousandths),
    figureField('97.5%', (row) => get(row).quantiles[1], thousandths),
    figureField('Width', (row) => get(row).width, thousandths),
    figureField(
      'Coverage',
      (row) => get(row).coverage,
      (share) => percent(share, 1),
    ),
  ];
}

function verdict(conditions: readonly Scenario[]): Block {
  const covered = (get: (row: Scenario) => EstimateSummary): string | undefined => {
    const shares = conditions.flatMap((row) => get(row).coverage?.value ?? []);
    return shares.length > 0 ? spanned(shares, percent) : undefined;
  };
  const [own, bootstrap] = [covered((row) => row.corrected.auc), covered((row) => row.bootstrap)];
  if (!own || !bootstrap) return note('caution', 'No study could be analysed. Test or verify more people.');
  return note(
    'neutral',
    `The default 95% interval held the true AUC in ${own} of studies, and the paper's bootstrap interval in ${bootstrap}.`,
  );
}
