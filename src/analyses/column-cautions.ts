// What the verdict says about columns and labels: those that may mislead, and those that may have been overlooked.
import { type Message, mention, message } from '../core/message.js';
import { nameKey } from '../core/names.js';
import { counted, listed, proportion, quoted, withThousands } from '../core/wording.js';
import type { ColumnRole } from '../data/roles/role.js';
import type { GroupCount } from '../indices/cohort/flow.js';
import type { DeriveResult } from '../indices/result.js';
import { inputNames } from '../model/parts.js';
import { type Block, note } from '../report/report.js';

export function columnCautions(result: DeriveResult): Block[] {
  const cautions = [
    ...carriers(result),
    ...stackedColumns(result),
    ...tellingGaps(result),
    ...overlookedLabels(result),
  ];
  return [...cautions.map((text) => note('caution', text)), ...offers(result).map((text) => note('neutral', text))];
}

function carriers({ giveaways, model }: DeriveResult): Message[] {
  const found = giveaways
    .filter((one) => one.kind === 'carries')
    .filter(({ index, column }) => inputNames(model.indices.filter(({ name }) => name === index)).has(column));
  return [...new Set(found.map(({ column }) => column))].map((column) => {
    const own = found.filter((one) => one.column === column);
    const { index, auc, nextAuc } = own[0]!;
    return message`${column} carries ${listed(own.map((one) => one.index))}: on its own it has an AUC of ${proportion(auc)}${own.length > 1 ? ` for ${index}` : ''}, and no other column passes ${proportion(nextAuc)}. Was it known before the diagnosis? If it follows from the diagnosis, as a treatment does, leave it out with ${mention('exclude', [column])}.`;
  });
}

function stackedColumns({ giveaways, model, options, roles }: DeriveResult): Message[] {
  const used = inputNames(model.indices);
  const stacked = new Set(giveaways.filter(({ kind }) => kind === 'stacked').map(({ column }) => column));
  const isDoubtful = ({ column, role, reason }: ColumnRole): boolean =>
    used.has(column) && stacked.has(column) && role === 'measure' && reason !== 'user';
  // A table of counts is sorted by its nature.
  const isSettled = options.predictors || roles.some(({ role }) => role === 'count');
  return (isSettled ? [] : roles.filter(isDoubtful)).map(
    ({ column }) =>
      message`${column} has a weight, but the file runs in one block for each of its values. If it is the code of a site or a batch, add ${mention('roles', { [column]: 'site' })}.`,
  );
}

function tellingGaps({ giveaways }: DeriveResult): Message[] {
  const found = giveaways.filter((one) => one.kind === 'gaps');
  if (found.length === 0) return [];
  const columns = [...new Set(found.map(({ column }) => column))];
  const { column, empty, rows, ...names } = found[0]!;
  const [first, second] = (['target', 'contrast'] as const).map(
    (side) => `${withThousands(empty[side])} of ${withThousands(rows[side])} with ${names[side]}`,
  );
  return [
    message`The gaps in ${listed(columns, 6)} give the diagnosis away: ${column} is empty in ${first!}, and in ${second!}. If it was measured only once the diagnosis was suspected, leave it out with ${mention('exclude', columns.slice(0, 6))}.`,
  ];
}

/** Such as "MDD, recurrent" beside the group MDD. */
function overlookedLabels({ flow, groups, validationMode }: DeriveResult): Message[] {
  // Under cross-validation, the same rows calibrate and validate.
  const sizeOf = ({ calibration, validation }: GroupCount): number =>
    validationMode === 'cross' ? calibration : calibration + validation;
  const near = flow.others.flatMap(({ name, rows }) => {
    const group = groups.find((one) => one.name.length > 1 && startsWithWord(name, one.name));
    const isLarge = group && rows >= Math.max(5, 0.1 * sizeOf(group));
    return isLarge ? [{ name, rows, group: group.name }] : [];
  });
  if (near.length === 0) return [];
  const named = listed(
    near.map(({ name, rows }) => `${quoted(name)} (${counted(rows, 'row')})`),
    6,
  );
  const labels = Object.fromEntries(near.map(({ group }) => [`${group}*`, group]));
  return [
    message`Left out as other diagnoses: ${named}. To count them in the groups, add ${mention('labels', labels)}.`,
  ];
}

function startsWithWord(label: string, word: string): boolean {
  const [long, short] = [nameKey(label), nameKey(word)];
  return long.startsWith(short) && /^[^\p{L}?][^?]*$/u.test(long.slice(short.length));
}

function offers({ offered }: DeriveResult): Message[] {
  if (offered.length === 0) return [];
  const roles = Object.fromEntries(offered.slice(0, 4).map((column) => [column, 'category']));
  const [is, it] = offered.length > 1 ? ['are categories', 'they were'] : ['is a category', 'it was'];
  return [
    message`${listed(offered, 6)} ${is}, and did not enter. If ${it} known before the diagnosis, add ${mention('roles', roles)}.`,
  ];
}
