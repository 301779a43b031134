import { joinMessages, type Message, mention, message } from '../../core/message.js';
import { counted, listed, percent, quoted } from '../../core/wording.js';
import { crssLabel } from '../../crss/labels.js';
import { rareLabels } from '../../data/few.js';
import type { CheckedCalibration } from '../../indices/performance/check.js';
import { type Block, note, paragraph, type Tone } from '../../report/report.js';
import { withInterval } from '../../report/table.js';
import { againstChance } from '../../roc/chance.js';
import { labelsMention } from '../../validate/labels.js';
import type { IndexValidation, ValidateResult } from '../../validate/result.js';
import { pairTitle } from '../derive/verdicts.js';
import { calibrationText, hasFault } from '../performance/calibration.js';
import { sitesText, variesBySite } from '../performance/sites.js';
import { subgroupsText } from '../performance/subgroups.js';
import { repeatedIdsCaution } from '../repeated-ids.js';

/** What the counts are of: where ids repeat, there are fewer patients than rows. */
export const unitOf = ({ repeatedIds }: ValidateResult): string => (repeatedIds > 0 ? 'protocol' : 'patient');

/** On the model's own patients, that caution comes first, and no verdict can be a good one. */
export function unlessReused({ seemsReused }: ValidateResult, verdicts: Block[]): Block[] {
  const unknown =
    'The model keeps too little of its own patients to tell whether these are new. If any helped to make it, the figures flatter it.';
  if (!seemsReused) return seemsReused === null ? [...verdicts, paragraph(unknown)] : verdicts;
  const text =
    'These seem to be the patients from whom the model was made. If so, the figures flatter it: a validation needs new patients.';
  return [
    note('caution', text),
    ...verdicts.map(
      (block): Block => (block.type === 'note' && block.tone !== 'bad' ? { ...block, tone: 'caution' } : block),
    ),
  ];
}

/** A plain statement for one index, of no more than its intervals show. */
export function indexVerdict(index: IndexValidation, result: ValidateResult): Block {
  const { auc, calibration, n } = index;
  if (!auc) return note('neutral', `Not checked, as ${index.noAuc}.`, pairTitle(index));
  const patients = counted(n.target + n.contrast, unitOf(result));
  const standing = againstChance(auc);
  const discrimination = {
    better: `It tells the two apart better than chance: its AUC is ${withInterval(auc)} in ${patients}.`,
    unclear: `It is not shown to beat chance with these ${patients}: its AUC is ${withInterval(auc)}.`,
    reversed: `It points the wrong way: its AUC is ${withInterval(auc)} in ${patients}. Check that the diagnoses are labelled rightly; if they are, do not use it here.`,
  }[standing];
  const faulty = calibration !== null && hasFault(calibration);
  const subgroups = subgroupsText(index.subgroups);
  const sentences = [
    discrimination,
    ...meansText(index),
    calibration ? calibrationText(calibration, index.target) : `There is no calibration, as ${index.noCalibration}.`,
    index.publishedCalibration &&
      !calibration?.ofPublishedRisk &&
      calibrationText(index.publishedCalibration, index.target),
    faulty && standing === 'better' && mend(calibration, index.target),
    ...sitesText(index, (sites) => `Across ${sites}`),
    ...subgroups,
  ];
  const sound = standing === 'better' && !faulty && subgroups.length === 0 && !variesBySite(index);
  // The calibration's intervals take each row for a patient.
  const confirmed = sound && result.repeatedIds === 0 && calibration?.findings.includes('agree');
  const tone: Tone = standing === 'reversed' ? 'bad' : confirmed ? 'good' : sound ? 'neutral' : 'caution';
  return note(tone, joinMessages(sentences), pairTitle(index));
}

/** Some shrinkage is the rule, so a mean is remarked on only when it is surely off, and by half its size. */
function meansText({ crssMeans, letters }: IndexValidation): string[] {
  const label = (crss: number): string => crssLabel(crss, letters);
  return crssMeans.flatMap(({ group, expected, interval }) => {
    if (!interval || expected === null || Math.abs(interval.estimate - expected) < 5) return [];
    if (interval.lower <= expected && expected <= interval.upper) return [];
    return [`Patients with ${group} average ${withInterval(interval, label)}, not the expected ${label(expected)}.`];
  });
}

function mend({ findings, rbrDiffers, rbr, observed }: CheckedCalibration, target: string): Message {
  return rbrDiffers && (findings.includes('too high') || findings.includes('too low'))
    ? `The stated base rate of ${target} (${percent(rbr)}) is not that of these patients (${percent(observed)}), which shifts every probability: leave it out to check the index alone.`
    : message`Fit them to this clinic with ${mention('localize')}.`;
}

/** What may have bent the figures: rows that were lost, misread or counted twice. */
export function dataCautions({ indices, labels, unchecked, repeatedIds, partlyVerified }: ValidateResult): Block[] {
  const near = labels.filter(({ resembles }) => resembles !== null);
  const large = labels.filter(
    ({ name, rows, group, resembles }) =>
      name !== rareLabels && !group && !resembles && rows >= Math.max(10, indices[0]!.rows.total / 20),
  );
  const unscored = indices.flatMap((index) => index.unscored);
  const faulty = unscored.filter(({ fault }) => fault.kind !== 'incomplete');
  const gappy = indices.filter(({ rows }) => rows.incomplete > 0.1 * (rows.incomplete + rows.analysed));
  const gap = gappy[0]?.unscored.find(({ fault }) => fault.kind === 'incomplete');
  const undiagnosed = indices[0]!.rows.noDiagnosis;
  const far = indices.flatMap(({ extrapolated }) => extrapolated);
  const rowCount = (problems: { row: number }[]): string =>
    counted(new Set(problems.map(({ row }) => row)).size, 'row');
  return [
    !partlyVerified &&
      undiagnosed > 0.1 * indices[0]!.rows.total &&
      message`Left out: ${counted(undiagnosed, 'row')} with no diagnosis. If the score had a say in who was diagnosed, the figures are biased: add ${mention('partlyVerified')}.`,
    near.length > 0 &&
      message`Counted as other diagnoses: ${listed(
        near.map(({ name, rows }) => `${quoted(name)} (${counted(rows, 'row')})`),
        6,
      )}. To count them in the model's groups, add ${labelsMention(near.slice(0, 6))}.`,
    large.length > 0 &&
      message`Not checked, as the model has no such group: ${listed(
        large.sort((a, b) => b.rows - a.rows).map(({ name, rows }) => `${quoted(name)} (${counted(rows, 'row')})`),
        8,
      )}. If one is your name for a group, say so, as in ${mention('labels', { [large[0]!.name]: 'GROUP' })}.`,
    faulty.length > 0 &&
      joinMessages([
        `${rowCount(faulty)} had a faulty value and no score. Row ${faulty[0]!.row} is ${faulty[0]!.status}`,
        faulty[0]!.fault.advice,
      ]),
    gap &&
      `Over a tenth of the patients lack a value for ${listed(gappy.map(({ name }) => name))}, and may differ from the rest. Row ${gap.row} is ${gap.status}`,
    far.length > 0 &&
      `${rowCount(far)} had a value unlike any in the model's cohort. In row ${far[0]!.row}, ${far[0]!.status}`,
    unchecked.length > 0 &&
      `Validity was ${listed(
        unchecked.map(({ validity, rows }) => `${validity} in ${counted(rows, 'row')}`),
        4,
      )}, as the scales are absent or empty.`,
  ]
    .flatMap((text) => (text ? [note('caution', text)] : []))
    .concat(repeatedIdsCaution(repeatedIds, { someAllow: !partlyVerified }));
}
