import type { Role } from '../../data/roles/role.js';
import type { Fault } from '../engine/outcome.js';
import type { ColumnProfile } from '../engine/profile.js';
import { flagTexts } from './answers.js';
import type { Field } from './fields.js';
import type { Form } from './form.js';
import { optionsNamedIn } from './wording.js';

const neverAnalysed: readonly Role[] = ['id', 'site', 'date', 'count', 'bookkeeping'];
/** A column of more values than this is unlikely to hold codes for groups or results. */
const mostCodes = 12;

/**
 * The key of the field to show a fault at. A method that cannot use a column asks what its values mean, as it must take
 * the choice of column on trust. Where that choice looks like the slip, the fault goes to the field that made it.
 */
export function fieldAtFault({ problem, place }: Fault, form: Form): string | undefined {
  const fields = [...form.fields, ...form.readingFields];
  const own = fields.find(({ key }) => key === place.option);
  const choosers = fields.filter(
    (field) => place.column && choosesColumns(field) && [field.answer].flat().includes(place.column),
  );
  const chooser = form.latestOf(choosers);
  if (!own) return chooser?.key ?? optionsNamedIn(problem).find((key) => fields.some((field) => field.key === key));
  if (!chooser || choosers.includes(own) || !form.fields.some(({ key }) => key === own.key)) return own.key;
  if (choosesColumns(own)) return chooser.key;
  const { columns } = form.profile!;
  const column = columns.find(({ name }) => name === place.column);
  return column && isMiscast(column, chooser, columns, flagTexts(own).length > 0) ? chooser.key : own.key;
}

function choosesColumns({ key, option }: Field): boolean {
  return option.control === 'column' || option.control === 'columns' || key === 'against';
}

/** `isExplained` says that the user has already said what its values mean, which speaks for the column. */
function isMiscast(column: ColumnProfile, { key }: Field, columns: ColumnProfile[], isExplained: boolean): boolean {
  if (neverAnalysed.includes(column.role)) return true;
  if (isExplained) return false;
  const hasBetter = column.role !== key && columns.some(({ role }) => role === key);
  return hasBetter || (column.values?.length ?? Infinity) > mostCodes;
}
