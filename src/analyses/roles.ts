import { mention, message } from '../core/message.js';
import { listed } from '../core/wording.js';
import type { ColumnRole, Judgement, RoleReason } from '../data/roles/role.js';
import { type Block, details, paragraph } from '../report/report.js';
import { table, textField } from '../report/table.js';

const reasons: Record<RoleReason, string> = {
  user: 'as you said',
  format: "by the file's format",
  name: 'by its name',
  serial: 'it numbers the rows',
  codes: 'its values are codes',
  repeats: 'its repeats share a diagnosis',
  idPrefix: 'each id starts with it',
  frequencies: 'each pattern is listed once',
  sameQuestion: 'another box of the diagnosis',
  numbers: 'numbers',
  yesNo: 'yes or no',
  numberedWords: 'numbered answers',
  orderedWords: 'words with an order',
  letteredNumbers: 'numbers with a letter after them',
  words: 'words with no known order',
  dates: 'dates or times',
  freeText: 'free text',
  empty: 'empty',
};

export function roleText({ role, rival }: Judgement): string {
  return rival ? `${role} or ${rival}?` : role;
}

export function reasonText({ reason, stated }: Judgement): string {
  return stated ?? reasons[reason];
}

/** A line on the roles that decide who the patients are, and, in the full report, every column's role. */
export function roleBlocks(roles: readonly ColumnRole[]): Block[] {
  if (roles.length === 0) return [];
  const telling = roles.filter(({ role, reason }) => role === 'count' || (role === 'id' && reason === 'repeats'));
  const told = telling.map(
    (one) =>
      `${one.column} was taken as ${one.role === 'id' ? "the patient's id" : 'the number of people in each row'} (${reasonText(one)})`,
  );
  const notes = [message`To correct a role, use ${mention('roles')}.`];
  return [
    ...(told.length > 0 ? [paragraph(`The column ${listed(told)}.`)] : []),
    ...details(
      table({ id: 'roles', title: 'What each column was taken for', notes }, roles, [
        textField('Column', ({ column }) => column),
        textField('Role', roleText),
        textField('Why', (one) => (one.order ? `${reasonText(one)}: ${one.order.join(' < ')}` : reasonText(one))),
      ]),
    ),
  ];
}
