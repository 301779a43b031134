import { InputError } from '../core/errors.js';
import { type Message, mention, message } from '../core/message.js';
import { nameKey, nearestName } from '../core/names.js';
import { listed, quoted } from '../core/wording.js';
import { placeIn, type Table } from '../data/table.js';
import type { Diagnoses } from '../indices/cohort/diagnoses.js';
import { diagnosesFitting, meaningsOf, refuseNonDiagnosis, screeningNames } from '../indices/cohort/labels.js';
import { findGroup, requireGroup } from '../model/parts.js';
import type { Index, Model } from '../model/schema.js';

/** One of the file's diagnoses, and what it was taken for. */
export interface Label {
  name: string;
  rows: number;
  /** The model's group, or null for another diagnosis. */
  group: string | null;
  /** For another diagnosis, the group that it may have been meant for. */
  resembles: string | null;
}

/** Matches the file's diagnoses, in the order of `levels`, to the model's groups: as stated, or else by name. */
export function matchLabels(
  model: Model,
  table: Table,
  column: number,
  diagnoses: Diagnoses,
  stated: Readonly<Record<string, string>> = {},
): Label[] {
  const pairs = Object.entries(stated).map(
    ([label, group]) => [label, requireGroup(model, group, 'labels').name] as const,
  );
  const meanings = new Map([
    ...impliedMeanings(model, diagnoses),
    ...meaningsOf(table, column, diagnoses, pairs, 'labels'),
  ]);
  if (meanings.size === 0) refuseNonDiagnosis(table, column, diagnoses);
  const groupNames = model.groups.map(({ name }) => name);
  return diagnoses.levels.map(({ name, count }, at) => {
    const found = findGroup(model, name);
    const group = meanings.get(at) ?? groupNamed(model, name);
    // A doubt (`BD?`, `SCZ vs BD`) or a denial (`no depression`) is no other spelling of a diagnosis.
    const within = groupNames.filter((known) => nameKey(name).includes(nameKey(known)));
    const doubtful = within.length > 1 || /\?|^(no|non|not)\b/i.test(name);
    const likely = found?.name ?? (doubtful ? undefined : (nearestName(name, groupNames) ?? within[0]));
    return { name, rows: count, group, resembles: group === null ? (likely ?? null) : null };
  });
}

type DiagnosisNames = Pick<Diagnoses, 'levels' | 'nameOfCode' | 'screening'>;

/** The group that each of `levels` counts in if nothing is stated, or null. */
export function impliedGroups(model: Model, diagnoses: DiagnosisNames): (string | null)[] {
  const meanings = new Map(impliedMeanings(model, diagnoses));
  return diagnoses.levels.map(({ name }, at) => meanings.get(at) ?? groupNamed(model, name));
}

/** A bare letter is no proof: a clinic's D may be dementia. */
function groupNamed(model: Model, name: string): string | null {
  const found = findGroup(model, name);
  const isNamed = found && [found.name, ...(found.aliases ?? [])].some((known) => nameKey(known) === nameKey(name));
  return isNamed ? found.name : null;
}

/** What needs no saying: a group's own name and its subcodes, and yes and no for a model that screens. */
function impliedMeanings({ groups }: Model, diagnoses: DiagnosisNames): [number, string][] {
  const names = groups.map(({ name }) => name);
  const [positive, negative] = Object.values(screeningNames).map((start) =>
    names.find((name) => name.startsWith(start)),
  );
  if (diagnoses.screening && positive && negative)
    return diagnoses.screening.isPositive.map((is, code) => [code, is ? positive : negative]);
  // The longer name comes last, and so holds: F20.0 before F20.
  return names
    .sort((a, b) => a.length - b.length)
    .flatMap((name) => diagnosesFitting(diagnoses, name).map((code): [number, string] => [code, name]));
}

/** The option that would count these labels in the groups that they resemble. */
export function labelsMention(pairs: readonly { name: string; resembles: string | null }[]): Message {
  return mention('labels', Object.fromEntries(pairs.map(({ name, resembles }) => [name, resembles!])));
}

/** Stops unless the file has both diagnoses of at least one index. */
export function requirePair(indices: readonly Index[], labels: readonly Label[], table: Table, column: number): void {
  const present = new Set(labels.map(({ group }) => group));
  if (indices.some(({ target, contrast }) => present.has(target) && present.has(contrast))) return;
  const absent = [...new Set(indices.flatMap(({ target, contrast }) => [target, contrast]))].filter(
    (group) => !present.has(group),
  );
  const spare = labels.filter(({ group }) => group === null).sort((a, b) => b.rows - a.rows);
  const guesses = absent.flatMap((group) => {
    const label =
      spare.find(({ resembles }) => resembles === group) ?? spare.find(({ name }) => abbreviates(name, group));
    return label ? [{ name: label.name, resembles: group }] : [];
  });
  const mend =
    spare.length === 0
      ? 'An index is checked on patients with each of its two diagnoses.'
      : message`The file has ${listed(
          spare.map(({ name }) => quoted(name)),
          8,
        )}. Say which is which, as in ${labelsMention(guesses.length > 0 ? guesses : [{ name: 'LABEL', resembles: absent[0]! }])}.`;
  throw new InputError(message`No row has the model's diagnosis ${listed(absent.map(quoted), 8, 'or')}. ${mend}`, {
    ...placeIn(table, column),
    option: 'labels',
  });
}

/** Whether a label starts as a name does and takes its other letters from it in order, as SCZ from Schizophrenia. */
function abbreviates(label: string, name: string): boolean {
  const [short, long] = [[...nameKey(label)], [...nameKey(name)]];
  return (
    short[0] === long[0] && long.reduce((found, letter) => found + Number(letter === short[found]), 0) === short.length
  );
}
