// Qualtrics exports. Their own columns keep these names in every language; only the row of labels is translated.
import { nameKey } from '../../core/names.js';
import { cellLabel } from '../../data/cells.js';
import type { Cell, Column } from '../../data/table.js';

/** SPSS files spell `Duration (in seconds)` as `Duration__in_seconds_`. */
const keyOf = (name: Cell): string => nameKey(String(name ?? '')).replace(/[^\p{L}\d]/gu, '');

const ownNames =
  /^(startdate|enddate|status|ipaddress|progress|durationinseconds|finished|recordeddate|responseid|responseset|recipient((last|first)name|email)|location(latitude|longitude|accuracy)|distributionchannel|userlanguage)$/;
/** A clinic's own file may well have a start date and a status, but not these. */
const distinctNames = /^(durationinseconds|responseid|distributionchannel|recordeddate)$/;
/** Page timings, display orders, browser details and fraud scores. */
const addedNames =
  /[_ ](First.Click|Last.Click|Page.Submit|Click.Count|Browser|Operating.System|Resolution)$|_DO(_|$)|^Q_\p{Lu}\p{L}+$/u;

export function isQualtricsHeader(names: readonly Cell[]): boolean {
  // The legacy export numbers its own columns, and names them in its second row.
  if (names.slice(0, 10).join() === 'V1,V2,V3,V4,V5,V6,V7,V8,V9,V10')
    return names.slice(10).some((name) => /^Q\d/.test(String(name)));
  const own = names.map(keyOf).filter((key) => ownNames.test(key));
  return own.length >= 3 && own.some((key) => distinctNames.test(key));
}

/** Under the names come a row of labels and a row of import ids. Users often delete either. */
export function qualtricsHeaderRows([names, ...below]: Cell[][]): { count: number; labels: Cell[] } {
  const isImportIds = (cells: Cell[] = []): boolean => cells.some((cell) => /^\{["']ImportId/.test(String(cell)));
  const own = [...names!.keys()].filter(
    (at) => ownNames.test(keyOf(names![at])) || /^V(\d|10)$/.test(String(names![at])),
  );
  // A response has a digit in its date, its duration or its id.
  const isLabels = (cells?: Cell[]): boolean =>
    !!cells && !isImportIds(cells) && !own.some((at) => /\d/.test(String(cells[at])));
  const labels = isLabels(below[0]) ? below.shift()! : [];
  return { count: 1 + Number(labels.length > 0) + Number(isImportIds(below[0])), labels };
}

export function withQualtricsRoles(columns: Column[]): Column[] {
  return columns.map((column) => {
    const key = keyOf(column.name);
    if (key === 'responseid') return { ...column, stated: { role: 'id', reason: "Qualtrics's response id" } };
    // A question of the user's own may be named "status", in lower case.
    const isOwn = (ownNames.test(key) && /^\p{Lu}/u.test(column.name)) || addedNames.test(column.name);
    return isOwn ? { stated: { role: 'bookkeeping', reason: 'Qualtrics metadata' }, ...column } : column;
  });
}

/** The status of a preview, a generated test, a preview marked as spam, and an offline preview. */
const trialCodes = ['1', '2', '9', '17'];

/** Whether a row came from trying the survey out, and so is nobody's answers. */
export function previewTest(columns: Column[]): (cells: Cell[]) => boolean {
  const [status, channel] = ['Status', 'DistributionChannel'].map((wanted) =>
    columns.findIndex(({ name }) => name === wanted),
  ) as [number, number];
  return (cells) =>
    /^(preview|test)$/i.test(String(cells[channel])) ||
    // Where the channel is given it decides, as a user's own column may have taken the name "Status".
    (status >= 0 &&
      !cells[channel] &&
      (trialCodes.includes(String(cells[status])) ||
        /survey (preview|test)/i.test(cellLabel(cells[status], columns[status]!) ?? '')));
}
