import { mention, message } from '../../core/message.js';
import { requireOutputOf } from '../../core/shapes.js';
import { counted, listed } from '../../core/wording.js';
import type { DeriveResult } from '../../indices/result.js';
import { noticeTexts } from '../../model/notices.js';
import { inputNames } from '../../model/parts.js';
import { type Block, details, heading, note, paragraph, type Report } from '../../report/report.js';
import { comparisonBlocks, unseenText } from '../against/blocks.js';
import { comparisonVerdicts } from '../against/verdicts.js';
import { columnCautions } from '../column-cautions.js';
import { differentialTables } from '../differential-blocks.js';
import { cutBoundsVerdict } from '../fallible/cut-bounds.js';
import { withManuscript } from '../manuscript/draft.js';
import { overviewPlots } from '../manuscript/overview-plots.js';
import { accuracySection } from '../performance/calibration.js';
import { backwardsCaution, itemScoringBlocks } from '../scales/item-blocks.js';
import { dataBlocks, patientBlocks, rowAndColumnBlocks } from './cohort-blocks.js';
import { aucTables, meanTables, performanceTable, standardsTable } from './comparison-blocks.js';
import { withDifferentialVerdict } from './differential.js';
import { indexBlocks, selectionTable, skippedBlocks } from './index-blocks.js';
import { deriveDraft } from './manuscript.js';
import { calibrationTable, leftOutSiteBlocks, subgroupBlocks } from './performance-blocks.js';
import { verdicts } from './verdicts.js';
import { wildCellBlocks } from './wild-cells.js';

/**
 * Words the result of `derive` as a report: verdicts, the flow of patients, weights, plots, lookup tables and methods.
 *
 * @throws {InputError} If it is given anything but the result of `derive`.
 * @see Menton, Assessment, doi:10.1177/1073191120978797, whose tables it follows
 * @example
 * console.log(renderText(presentDerive(derive(cohort, { diagnosis: 'diagnosis' }))));
 */
export function presentDerive(result: DeriveResult): Report {
  requireOutputOf('derive', result, ['indices', 'skipped', 'groups', 'flow', 'model', 'validationMode']);
  const { indices, skipped, groups, flow, source, model } = result;
  const ifAny = (...blocks: Block[]): Block[] => (indices.length > 0 ? blocks : []);
  // Only the file's name: its folders may tell a co-author more than they should.
  const file = source?.split(/[\\/]/).at(-1);
  const report: Report = {
    title: 'Differential diagnostic indices',
    subtitle: `${listed(
      groups.map(({ name, letter }) => `${name} (${letter})`),
      26,
    )}; ${counted(flow.analysed, 'row')}${file ? ` from ${file}` : ''}`,
    blocks: [
      heading('Verdict'),
      ...(flow.unusedValidityScales
        ? [
            note(
              'caution',
              message`The file has MMPI-2-RF validity scales that were not used, so invalid protocols are included. To leave them out, add ${mention('instrument', 'mmpi-2-rf')}.`,
            ),
          ]
        : []),
      ...withDifferentialVerdict(result, verdicts(result)),
      ...comparisonVerdicts(result.comparisons),
      ...codedCaution(result),
      ...backwardsCaution(result.itemScoring),
      ...wildCellBlocks(result.wildCells),
      ...columnCautions(result),
      ...result.tables.flatMap(cutBoundsVerdict),
      ...ifAny(...noticeTexts(model).map(paragraph)),
      ...dataBlocks(result),
      ...itemScoringBlocks(result.itemScoring),
      ...leftOutSiteBlocks(result),
      ...subgroupBlocks(result),
      ...comparisonBlocks(result.comparisons, unseenText(result)),
      ...ifAny(
        ...accuracySection(
          indices.length,
          performanceTable(result),
          calibrationTable(result),
          overviewPlots(indices.map((index) => ({ ...index, ...index.probabilityCheck }))),
        ),
      ),
      ...differentialTables(result.differential),
      ...details(heading('Patients'), ...patientBlocks(result)),
      ...indices.flatMap((index) => indexBlocks(index, result)),
      ...skipped.filter(({ crossValidation }) => crossValidation).flatMap(skippedBlocks),
      ...details(
        ...(model.indices.some(({ standard }) => standard)
          ? [heading('Standard scores'), standardsTable(result), ...meanTables(result)]
          : []),
        heading('All indicators'),
        ...aucTables(result),
        selectionTable(result),
        heading('Rows and columns'),
        ...rowAndColumnBlocks(result),
      ),
    ],
  };
  return withManuscript(report, (citing) => deriveDraft(result, citing));
}

/** Nothing in an SPSS file reliably tells a rating from a ward, so the user must. */
function codedCaution({ predictors, model, options }: DeriveResult): Block[] {
  const inputs = inputNames(model.indices);
  const used = predictors.filter(({ name, coded }) => coded && inputs.has(name)).map(({ name }) => name);
  if (options.predictors || used.length === 0) return [];
  const text = message`Labelled codes were weighted as numbers: ${listed(used, 12)}. That suits a rating. A category such as a ward or a medication has no order and may give the diagnosis away: leave it out with ${mention('exclude')}.`;
  return [note('caution', text)];
}
