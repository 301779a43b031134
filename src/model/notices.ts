// Cautions that travel with a model. They are saved as facts, so that a later step can find one without reading its text.
import * as v from 'valibot';
import { counted } from '../core/wording.js';
import { count, name } from './fields.js';

const tagged = <const Kind extends string, Entries extends v.ObjectEntries>(kind: Kind, entries: Entries) =>
  v.strictObject({ kind: v.literal(kind), ...entries });

export const noticeSchema = v.variant('kind', [
  /** In its author's own words. */
  tagged('stated', { text: v.string() }),
  tagged('pairOnly', {}),
  tagged('synthetic', {}),
  /** `n` is the size of the smaller group. */
  tagged('smallCohort', { n: count, group: name }),
  /** The cohort may hold invalid protocols. */
  tagged('validityNotChecked', {}),
  tagged('notValidated', {}),
  /** Where ids repeat, the count is of protocols. */
  tagged('notAboveChance', { n: count, unit: v.picklist(['patient', 'protocol']) }),
  tagged('notConverged', {}),
  tagged('locallyNotAboveChance', { sample: name }),
  tagged('fewLocalPatients', { sample: name }),
  tagged('notLocalized', { place: name, source: v.string() }),
]);

export type Notice = v.InferOutput<typeof noticeSchema>;

/** `subject` is the name of the model or index that the notice is about. */
export function noticeText(notice: Notice, subject: string): string {
  switch (notice.kind) {
    case 'stated':
      return notice.text;
    case 'pairOnly':
      return 'Each index serves only to tell its own two diagnoses apart. It cannot show that a patient has either.';
    case 'synthetic':
      return 'This model comes from synthetic data. Do not use it for patients.';
    case 'smallCohort':
      return `${subject} comes from a small cohort, with only ${notice.n} in the group ${notice.group}. Check it on new patients before relying on it.`;
    case 'validityNotChecked':
      return "The validity of the cohort's protocols was not checked in full, so the model may rest on invalid ones.";
    case 'notValidated':
      return `${subject} has not been validated.`;
    case 'notAboveChance':
      return `${subject} was not shown to beat chance with the ${counted(notice.n, notice.unit)} used to check it.`;
    case 'notConverged':
      return `The fit of ${subject} did not converge, so its weights are approximate.`;
    case 'locallyNotAboveChance':
      return `Local figures: ${subject} was not shown to beat chance with the ${notice.sample}.`;
    case 'fewLocalPatients':
      return `Local figures: those of ${subject} rest on only ${notice.sample}.`;
    case 'notLocalized':
      return `Local figures: ${subject} has none from ${notice.place}; its figures come from ${notice.source}.`;
  }
}

const briefly: Partial<Record<Notice['kind'], string>> = {
  synthetic: 'synthetic data, do not use for patients',
  smallCohort: 'small cohort',
  validityNotChecked: "cohort's validity not checked",
  notValidated: 'not validated',
  notAboveChance: 'not shown to beat chance',
  notConverged: 'fit did not converge',
  locallyNotAboveChance: 'not shown to beat chance locally',
  fewLocalPatients: 'few local patients',
  notLocalized: 'not localized',
};

/** The cautions among some notices, short enough to stand beside every score; null where there are none. */
export function briefCautions(notices: readonly Notice[]): string | null {
  return [...new Set(notices.flatMap(({ kind }) => briefly[kind] ?? []))].join('; ') || null;
}

/** The notices of a model, or of an index and its evidence, in words. */
export function noticeTexts(part: { name: string; notices: Notice[]; evidence?: { notices: Notice[] } }): string[] {
  return [...part.notices, ...(part.evidence?.notices ?? [])].map((notice) => noticeText(notice, part.name));
}
