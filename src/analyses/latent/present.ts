import type { LatentResult } from '../../accuracy/latent/result.js';
import { requireOutputOf } from '../../core/shapes.js';
import { counted } from '../../core/wording.js';
import { type Block, details, heading, plots, type Report } from '../../report/report.js';
import { withManuscript } from '../manuscript/draft.js';
import { peopleFlow } from '../manuscript/people-flow.js';
import { repeatedIdsCaution } from '../repeated-ids.js';
import { roleBlocks } from '../roles.js';
import { latentDraft } from './manuscript.js';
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
import { assumptionsParagraph, cautions, samplerChecks, showsEstimates, verdict } from './verdict.js';

/**
 * The result of `latent` as a report: a verdict, each test's accuracy, the models compared, and the sampler's checks.
 * See docs/latent.md.
 *
 * @example
 * const page = renderHtml(presentLatent(latent(data)));
 */
export function presentLatent(result: LatentResult): Report {
  requireOutputOf('latent', result, ['status', 'model', 'people', 'assumptions']);
  const { model, people, leftOut, assumptions, diagnostics, traces } = result;
  const shown = showsEstimates(result);
  const comparison = prevalencePlot(result);
  const report: Report = {
    title: 'Accuracy of tests without a gold standard',
    subtitle: `${counted(people, 'person', 'people')}, ${assumptions.tests.length} tests, model "${model}"`,
    blocks: [
      verdict(result),
      ...repeatedIdsCaution(result.repeatedIds),
      ...(shown ? [...cautions(result), ...estimateBlocks(result)] : []),
      ...assumptionsParagraph(result),
      ...details(heading('Models')),
      structureTable(result),
      ...(comparison.length > 0 ? [plots(...comparison)] : []),
      ...(shown ? details(heading('Patterns of results'), patternTable(result), residualTable(result)) : []),
      ...details(
        heading('Participants'),
        peopleFlow(
          [
            { label: 'No results', count: leftOut.noResults },
            { label: 'No population', count: leftOut.noPopulation },
          ],
          {
            label: 'Analysed',
            count: people,
            parts: [
              { label: 'With every result', count: people - result.incomplete },
              { label: 'With some missing', count: result.incomplete },
            ],
          },
        ),
      ),
      ...roleBlocks(result.roles),
      ...details(heading('Sampler')),
      samplerChecks(result),
      ...details(
        heading('Traces of the chains', 2),
        plots(...traces.map((trace) => tracePlot(trace, diagnostics.draws))),
      ),
    ],
  };
  return withManuscript(report, (citing) => latentDraft(result, citing));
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
