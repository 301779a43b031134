// Roles that the user or the file's format states.
import * as v from 'valibot';
import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import { nameKey, suggestion } from '../../core/names.js';
import { option } from '../../core/options.js';
import { pairsOf, text } from '../../core/values.js';
import { quoted } from '../../core/wording.js';
import { requireColumns } from '../column-list.js';
import type { Column, StatedRole } from '../table.js';
import { type Judgement, roleNames } from './role.js';

export const rolesOption = option('pairs', v.optional(pairsOf(text(), 'pairs such as COL=id')), {
  label: 'What the columns are',
  help: `Corrects a column's role: ${roleNames.join(', ')}. For a rating in words, give their order, as COL=low<mid<high.`,
  placeholder: 'COL=ROLE,..',
  advanced: true,
});

/** Applies the `roles` option, which overrules the file's format. */
export function withRoles(columns: Column[], roles: Readonly<Record<string, string>> = {}): Column[] {
  const result = [...columns];
  for (const [name, typed] of Object.entries(roles))
    for (const at of requireColumns({ columns, rows: [] }, [name], 'roles'))
      result[at] = { ...columns[at]!, stated: parseRole(typed) };
  return result;
}

function parseRole(typed: string): StatedRole {
  const order = typed.split('<').map((word) => word.trim());
  if (order.length > 1 && !order.includes('') && new Set(order.map(nameKey)).size === order.length)
    return { role: 'rating', order };
  const role = roleNames.find((known) => known === nameKey(typed).replace('outcome', 'diagnosis'));
  if (role) return { role };
  const problem = message`${mention('roles')} has no role ${quoted(typed)}. ${suggestion(typed, roleNames)}`;
  throw new InputError(problem, { option: 'roles' });
}

export function statedRole({ stated }: Column): Judgement | undefined {
  if (!stated) return undefined;
  const { reason, ...rest } = stated;
  return reason === undefined ? { ...rest, reason: 'user' } : { ...rest, reason: 'format', stated: reason };
}
