import { mention, message } from '../../core/message.js';
import { requireOutputOf } from '../../core/shapes.js';
import { counted } from '../../core/wording.js';
import {
  type Block,
  details,
  flowDiagram,
  heading,
  list,
  note,
  paragraph,
  plots,
  type Report,
} from '../../report/report.js';
import type { IndexValidation, Localization, ValidateResult } from '../../validate/result.js';
import { comparisonBlocks } from '../against/blocks.js';
import { comparisonVerdicts } from '../against/verdicts.js';
import { pairTitle } from '../derive/verdicts.js';
import { differentialTables } from '../differential-blocks.js';
import { cutBoundsBlocks, cutBoundsVerdict } from '../fallible/cut-bounds.js';
import { withManuscript } from '../manuscript/draft.js';
import { overviewPlots } from '../manuscript/overview-plots.js';
import { hasManyPairs } from '../pair-overview.js';
import { accuracySection } from '../performance/calibration.js';
import { patientTables } from '../performance/patients.js';
import { siteBlocks } from '../performance/sites.js';
import { roleBlocks } from '../roles.js';
import { correctedBlocks, correctedVerdict } from '../verification/partly-verified.js';
import { localDifferentialLines, withDifferentialVerdict } from './differential.js';
import { indexFlow, leftOutText } from './flow-diagram.js';
import { validateDraft } from './manuscript.js';
import { indexPlots, subgroupPlots } from './plots.js';
import {
  calibrationTable,
  discriminationTable,
  flowTable,
  indexTables,
  subgroupBlocks,
  unscoredTable,
} from './tables.js';
import { dataCautions, indexVerdict, unlessReused } from './verdicts.js';

/**
 * The result of `validate` as a report: verdicts, discrimination, calibration, net benefit and a draft for a paper.
 *
 * @throws {InputError} If it is given anything but the result of `validate`.
 * @example
 * console.log(renderText(presentValidate(validate(mmpi2rf, clinic, { diagnosis: 'dx' }))));
 */
export function presentValidate(result: ValidateResult): Report {
  requireOutputOf('validate', result, ['model', 'rows', 'indices', 'notices']);
  return withManuscript(reportOf(result), (citing) => validateDraft(result, citing));
}

function reportOf(result: ValidateResult): Report {
  const { model, source, rows, indices, notices, by, trueAccuracy } = result;
  const head = { title: `Validation: ${model}`, subtitle: `${counted(rows, 'row')}${source ? ` in ${source}` : ''}` };
  const cautions = [
    ...dataCautions(result),
    ...[...new Set([...notices, ...indices.flatMap((index) => index.notices)])].map((text) => note('neutral', text)),
  ];
  if (result.partlyVerified) {
    const flow = [
      ...details(heading('Rows')),
      flowTable(result),
      ...roleBlocks(result.roles),
      ...details(...unscoredTable(result)),
    ];
    return {
      ...head,
      blocks: [
        ...unlessReused(result, indices.map(correctedVerdict)),
        ...cautions,
        ...correctedBlocks(indices),
        ...flow,
      ],
    };
  }
  const leftOut = hasManyPairs(indices.length) ? '' : leftOutText(indices);
  return {
    ...head,
    blocks: [
      heading('Verdict'),
      ...unlessReused(result, [
        ...withDifferentialVerdict(
          result,
          indices.map((index) => indexVerdict(index, result)),
        ),
        ...comparisonVerdicts(result.comparisons),
        ...(trueAccuracy ? cutBoundsVerdict(trueAccuracy) : []),
      ]),
      ...cautions,
      ...(leftOut ? [paragraph(leftOut)] : []),
      ...roleBlocks(result.roles).filter(({ detail }) => !detail),
      ...siteBlocks(indices, result.site, siteMethod),
      ...(by === null
        ? []
        : [
            heading('Subgroups'),
            ...subgroupBlocks(result),
            ...indices.map((index) => plots(...subgroupPlots(index, by))),
          ]),
      ...comparisonBlocks(result.comparisons),
      ...accuracySection(indices.length, discriminationTable(result), calibrationTable(result), overviewPlots(indices)),
      ...differentialTables(result.differential),
      ...details(
        heading('Patients'),
        ...flows(indices.length === 1 ? indices : []),
        ...patientTables(result.characteristics),
        ...indices
          .filter(({ auc }) => auc)
          .flatMap((index) => [
            heading(pairTitle(index)),
            plots(...indexPlots(index)),
            ...indexTables(index),
            ...flows(indices.length > 1 ? [index] : []),
          ]),
        ...(trueAccuracy ? cutBoundsBlocks(trueAccuracy) : []),
        heading('Rows and columns'),
        flowTable(result),
        ...unscoredTable(result),
        ...roleBlocks(result.roles).filter(({ detail }) => detail),
        ...localizationBlocks(result.localized),
      ),
    ],
  };
}

const siteMethod = 'Each site was scored by the same model. Where no base rate was stated, each has its own.';

const flows = (indices: readonly IndexValidation[]): Block[] => indices.map((index) => flowDiagram(indexFlow(index)));

export function localizationLines(localized: Localization): string[] {
  return [
    ...localized.indices.map(({ name, outcome }) => `${name}: ${outcome}.`),
    ...localDifferentialLines(localized),
  ];
}

function localizationBlocks(localized: Localization): Block[] {
  return [
    heading('Localized model'),
    paragraph(
      message`A localized model has the same scores, with probabilities and cut statistics from these patients. Save it with ${mention('localize')}. Every figure above is the original model's; only further patients can check the localized one.`,
    ),
    list(localizationLines(localized)),
  ];
}
