import { cellNumber, isMissing } from '../cells.js';
import type { Cell, Table } from '../table.js';
import { type RoleReason, wordsOf } from './role.js';
import type { Tally } from './tally.js';

const siteName =
  /^((.+ )?(site|[cz]ent(er|re|ro|rum))|(id )?([ck]l[ií]ni(c|k|que|ca)|h(os|ô)pital|ward|standort|institution)) ?(id|code|no|nr|num|number|name)?$/;
const mostSites = 100;

/** Why a column says where a patient was seen, if it does. `id` is the column that names the patients. */
export function siteReason(
  table: Table,
  column: number,
  tally: Tally | undefined,
  id?: number,
): RoleReason | undefined {
  if (!tally || tally.size > Math.min(mostSites, Math.max(3, table.rows.length / 5))) return undefined;
  const numbers = [...tally.keys()].map((cell) => cellNumber(cell, table.decimalMark));
  if (numbers.some((value) => value !== undefined && !Number.isInteger(value))) return undefined;
  if (siteName.test(wordsOf(table.columns[column]!.name))) return 'name';
  if (tally.size < 2 || 10 * tally.size > table.rows.length) return undefined;
  if (id !== undefined && table.rows.every((cells) => startsId(cells[column], cells[id]))) return 'idPrefix';
  // A measure in the hundreds takes many values, and a dose takes round ones.
  const areCodes =
    tally.size <= 12 &&
    numbers.every((value) => value! > 100) &&
    2 * numbers.filter((value) => value! % 5 !== 0).length > tally.size &&
    !numbers.every((value) => value! >= 1900 && value! <= 2100) &&
    (tally.size <= 6 || Math.max(...(numbers as number[])) - Math.min(...(numbers as number[])) > 3 * tally.size);
  return areCodes ? 'codes' : undefined;
}

/** As 2 starts `2017` and `S02-017`. */
function startsId(site: Cell, id: Cell): boolean {
  const bare = (cell: Cell): string => String(cell).replace(/^\D*0*(?=\d)/, '');
  return !isMissing(site) && bare(id).length > bare(site).length && bare(id).startsWith(bare(site));
}
