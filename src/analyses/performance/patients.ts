import { chunked } from '../../core/collections.js';
import { decimal, percent, withThousands } from '../../core/wording.js';
import { leastPatients } from '../../data/few.js';
import type { Characteristic, Characteristics } from '../../indices/cohort/characteristics.js';
import { sum } from '../../numeric/summary.js';
import { type Block, details } from '../../report/report.js';
import { dataOf, numberField, table, textField } from '../../report/table.js';

/** One group's cell, for a reader and for a spreadsheet. */
interface Cell {
  text: string;
  count?: number | null;
  mean?: number;
  sd?: number;
}

interface Row {
  label: string;
  cells: Cell[];
}

const withheld = '–';
/** As many groups as fit across a page. */
const mostGroups = 5;

/** A paper's first table: the patients by diagnosis. */
export function patientTables({ groups, hasRepeats, columns }: Characteristics): Block[] {
  if (columns.length === 0) return [];
  const rows = columns.flatMap((column) => rowsOf(column, groups));
  const isWithheld = rows.some(({ cells }) => cells.some(({ text }) => text === withheld));
  const notes = [
    `Mean (SD), or number (%) of those with a value. A patient counts once under each of their diagnoses${hasRepeats ? ', by one of their records' : ''}.${isWithheld ? ` ${withheld}: withheld, as it rests on under ${leastPatients} patients or would reveal such a count.` : ''}`,
  ];
  return chunked([...groups.entries()], mostGroups).flatMap((shown, part) => {
    const data = dataOf(
      rows.flatMap(({ label, cells }) => shown.map(([at, group]) => ({ label, ...group, ...cells[at]! }))),
      [
        textField('Characteristic', ({ label }) => label),
        textField('Diagnosis', ({ name }) => name),
        numberField('Patients', ({ patients }) => patients),
        numberField('Count', ({ count }) => count),
        numberField('Mean', ({ mean }) => mean),
        numberField('SD', ({ sd }) => sd),
      ],
    );
    const title = `The patients by diagnosis${part > 0 ? ', continued' : ''}`;
    return details(
      table({ id: 'patients', title, notes, data }, rows, [
        textField('Characteristic', ({ label }) => label),
        ...shown.map(([at, { name, patients }]) => ({
          ...textField(`${name} (n = ${withThousands(patients)})`, ({ cells }: Row) => cells[at]!.text),
          numeric: true,
        })),
      ]),
    );
  });
}

function rowsOf(column: Characteristic, groups: Characteristics['groups']): Row[] {
  const name = column.label ?? column.column;
  const { missing } = column;
  const counted = (label: string, counts: (number | null)[], text: (count: number, at: number) => string): Row => ({
    label: `${name}: ${label}`,
    cells: counts.map((count, at) => ({ count, text: count === null ? withheld : text(count, at) })),
  });
  const lacking = column.kind === 'category' && column.missingHasRare ? 'missing or rare' : 'missing';
  const gaps = sum(missing.map((count) => count ?? 0)) > 0 ? [counted(lacking, missing, withThousands)] : [];
  if (column.kind === 'category') {
    const share = (count: number, at: number): string =>
      `${withThousands(count)} (${percent(count / (groups[at]!.patients - missing[at]!))})`;
    return [...column.levels.map((level) => counted(level.name, level.counts, share)), ...gaps];
  }
  // Two digits of the greatest SD, and never fewer than one decimal for a small scale.
  const widest = Math.max(0, ...column.summaries.map((summary) => summary?.sd ?? 0)) || 1;
  const digits = widest >= 100 ? 0 : Math.min(20, Math.max(1, 1 - Math.floor(Math.log10(widest))));
  const cells = column.summaries.map(
    (summary): Cell =>
      summary
        ? { ...summary, text: `${decimal(summary.mean, digits)} (${decimal(summary.sd, digits)})` }
        : { text: withheld },
  );
  return [{ label: name, cells }, ...gaps];
}
