import * as v from 'valibot';
import { InputError } from '../core/errors.js';
import { limits } from '../core/limits.js';
import { mention, message } from '../core/message.js';
import { option } from '../core/options.js';
import { text } from '../core/values.js';
import { counted } from '../core/wording.js';
import { categoryColumn } from './categories.js';
import { placeIn, requireColumn, type Table } from './table.js';

export const siteOption = option('column', v.optional(text()), {
  label: 'Site column',
  help: "Judges each site of this column on its own, pools the sites' figures, and gives the range to expect at a new site.",
});

export interface Site {
  name: string;
  rows: number[];
}

/** The table with the role of its site column stated, so that a site's code is not taken for a measure or an id. */
export function withSiteRole(table: Table, site: string | undefined): Table {
  if (site === undefined) return table;
  const at = requireColumn(table, site, 'site');
  return { ...table, columns: table.columns.with(at, { ...table.columns[at]!, stated: { role: 'site' } }) };
}

/** Each site's rows. A row with an empty cell is in none. `used` are the diagnosis and the predictors. */
export function sitesOf(table: Table, site: string, used: readonly number[]): Site[] {
  const column = requireColumn(table, site, 'site');
  const { levels, codes } = categoryColumn(table, column);
  const problem = used.includes(column)
    ? message`It cannot be both analysed and the ${mention('site')}.`
    : (levels.length < 2 || levels.length > limits.subgroups) &&
      message`It has ${counted(levels.length, 'value')}, and ${mention('site')} takes from 2 to ${limits.subgroups} sites.`;
  if (problem) throw new InputError(problem, { ...placeIn(table, column), option: 'site' });
  const sites = levels.map(({ name }): Site => ({ name, rows: [] }));
  for (const [row, code] of codes.entries()) sites[code]?.rows.push(row);
  return sites;
}
