// REDCap exports: raw, with field names and codes, or labelled, with the questions and answers in words.
import type { Cell, Column, StatedRole } from '../../data/table.js';
import { isBlank } from '../source.js';

/** REDCap's own fields, by their raw and their labelled names. They follow the record's id. */
export const redcapFields = {
  event: /^(redcap.event.name|Event Name)$/i,
  instrument: /^(redcap.)?repeat.instrument$/i,
  instance: /^(redcap.)?repeat.instance$/i,
  site: /^(redcap.)?data.access.group$/i,
  survey: /^(redcap_survey_identifier|Survey Identifier|Survey Timestamp( \(\d+\))?)$/,
};

const isOwnField = (name: string): boolean => Object.values(redcapFields).some((pattern) => pattern.test(name));
const recordName = /^record[_ ]id$/i;
const formStatus = /_complete$|^Complete\?( \(\d+\))?$/i;
const statusValue = /^([012]|Incomplete|Unverified|Complete)$/;

function checkboxOf(name: string): Column['checkbox'] {
  const [, set, choice] = /^(.+?)___(\w+)$/.exec(name) ?? /^(.*?)\s*\(choice=(.*)\)( \(\d+\))?$/s.exec(name) ?? [];
  return set === undefined ? undefined : { set, choice: choice!.replace(/^'(.*)'$/, '$1') };
}

/** Labels may repeat, as "Complete?" does at the end of each form. */
export function isLabelledRedcap(names: readonly Cell[]): boolean {
  return names.some((name) => /^(Complete\?|Repeat Instrument)$|\(choice=.*\)$/s.test(String(name)));
}

export function isRedcap(columns: Column[], sample: Cell[][]): boolean {
  const names = columns.map(({ name }) => name);
  if (isLabelledRedcap(names) || names.some((name) => /^redcap/i.test(name) && isOwnField(name))) return true;
  if (names.filter(checkboxOf).length > 1) return true;
  // A plain project shows only in its forms' status, which is 2 once a form is complete.
  const isComplete = (at: number): boolean =>
    recordName.test(names[0]!) || sample.some((row) => String(row[at]) === '2');
  return names.some((name, at) => isFormStatus(name, at, sample) && isComplete(at));
}

function isFormStatus(name: string, at: number, sample: Cell[][]): boolean {
  if (!formStatus.test(name)) return false;
  return name.includes('?') || sample.every((row) => isBlank(row[at]) || statusValue.test(String(row[at])));
}

/** A full export starts with the record's id, under any name. A report may start with a measure, which would repeat. */
function startsWithIds(sample: Cell[][]): boolean {
  const ids = new Set(sample.map(([cell]) => String(cell ?? '')));
  return ids.size === sample.length && ids.size >= 20 && [...ids].every((id) => /^\d+$/.test(id));
}

export function withRedcapRoles(columns: Column[], sample: Cell[][]): Column[] {
  const names = new Set(columns.map(({ name }) => name));
  const named = columns.findIndex(({ name }) => recordName.test(name));
  function roleOf(name: string, at: number): StatedRole | undefined {
    if (redcapFields.site.test(name)) return { role: 'site', reason: "REDCap's data access group" };
    if (isOwnField(name) || (name.endsWith('_timestamp') && names.has(name.replace(/timestamp$/, 'complete'))))
      return { role: 'bookkeeping', reason: "one of REDCap's own fields" };
    if (isFormStatus(name, at, sample)) return { role: 'bookkeeping', reason: "a REDCap form's status" };
    const isRecord =
      named >= 0 ? at === named : at === 0 && (isOwnField(columns[1]?.name ?? '') || startsWithIds(sample));
    return isRecord ? { role: 'id', reason: "REDCap's record id" } : undefined;
  }
  return columns.map((column, at) => {
    const [stated, checkbox] = [roleOf(column.name, at), checkboxOf(column.name)];
    return { ...(stated && { stated }), ...(checkbox && { checkbox }), ...column };
  });
}
