import type { LatentResult } from '../../accuracy/latent/result.js';
import { requireOutputOf } from '../../core/shapes.js';
import { counted } from '../../core/wording.js';
import { type Block, details, heading, plots, type Report } from '../../report/report.js';
import { roleBlocks } from '../roles.js';
import { accuracyPlots, prevalencePlot, tracePlot } from './plots.js';
import {
  accuracyTable,
  dependenceTable,
  medianPersonTable,
  patternTable,
  populationTable,
  residualTable,
  structureTable,
} from './tables.js';
import { assumptionsParagraph, cautions, samplerChecks, verdict } from './verdict.js';

/**
 * The result of `latent` as a report: a verdict, each test's accuracy, the models compared, and the sampler's checks.
 * See docs/latent.md.
 *
 * @example
 * const page = renderHtml(presentLatent(latent(data)));
 */
export function presentLatent(result: LatentResult): Report {
  requireOutputOf('latent', result, ['status', 'model', 'people', 'assumptions']);
  const { status, chosenBy, model, people, assumptions, diagnostics, traces } = result;
  // Where the data cannot choose between models, no model's figures are shown unless the user named that model.
  const shown = diagnostics.converged && (status === 'estimated' || chosenBy === 'user');
  const comparison = prevalencePlot(result);
  return {
    title: 'Accuracy of tests without a gold standard',
    subtitle: `${counted(people, 'person', 'people')}, ${assumptions.tests.length} tests, model "${model}"`,
    blocks: [
      verdict(result),
      ...(shown ? [...cautions(result), ...estimateBlocks(result)] : []),
      ...assumptionsParagraph(result),
      ...roleBlocks(result.roles),
      ...details(heading('Models')),
      structureTable(result),
      ...(comparison.length > 0 ? [plots(...comparison)] : []),
      ...(shown ? details(heading('Patterns of results'), patternTable(result), residualTable(result)) : []),
      ...details(heading('Sampler')),
      samplerChecks(result),
      plots(...traces.map((trace) => tracePlot(trace, diagnostics.draws))),
    ],
  };
}

function estimateBlocks(result: LatentResult): Block[] {
  const { status, model, populations, dependence } = result;
  const proviso = status === 'estimated' ? '' : `, only if the model "${model}" is right`;
  return [
    ...details(heading('Accuracy')),
    accuracyTable(result, `Accuracy, averaged over patients${proviso}`),
    ...(dependence.some(({ measure }) => measure === 'sd') ? [medianPersonTable(result)] : []),
    ...(populations.length > 0 ? [populationTable(result)] : []),
    plots(...accuracyPlots(result)),
    ...(dependence.length > 0 ? details(dependenceTable(result)) : []),
  ];
}
