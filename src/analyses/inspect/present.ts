import { type Message, mention, message } from '../../core/message.js';
import { counted, listed, quoted, significant, withThousands } from '../../core/wording.js';
import type { ColumnSummary, Inspection } from '../../data/inspect.js';
import { notesWithAdvice } from '../../data/table.js';
import { type Block, list, note, type Report } from '../../report/report.js';
import { type Field, numberField, table, textField } from '../../report/table.js';
import { reasonText, roleText } from '../roles.js';

const delimiterNames: Record<string, string> = { ',': 'commas', ';': 'semicolons', '\t': 'tabs' };
const decimalMarks = {
  '.': 'a point',
  ',': 'a comma',
  either: message`not shown by the file, so a number such as 1,234 would need ${mention('decimal')}`,
};

export function presentInspection(result: Inspection): Report {
  const { file, columns } = result;
  const labelled = columns.some(({ label }) => label !== null);
  const fields: Field<ColumnSummary>[] = [
    textField('Column', ({ name }) => name),
    ...(labelled
      ? [
          shortened(
            textField<ColumnSummary>('Label', ({ label }) => label),
            24,
          ),
        ]
      : []),
    textField('Role', roleText),
    shortened(textField('Why', reasonText), 28),
    numberField('Missing', ({ missing }) => missing, withThousands),
    shortened(textField('Values', valuesOf), labelled ? 28 : 40),
  ];
  return {
    title: 'How the file was read',
    subtitle: file ?? undefined,
    blocks: [
      ...verdict(result),
      list(facts(result)),
      table(
        { id: 'columns', title: 'Columns', notes: [message`To correct a role, use ${mention('roles')}.`] },
        columns,
        fields,
      ),
    ],
  };
}

function verdict({ rows, columns }: Inspection): Block[] {
  const size = `${counted(rows, 'row')} and ${counted(columns.length, 'column')}`;
  const problems = columns.filter(({ problem }) => problem !== null);
  if (rows === 0) return [note('caution', 'The file has column names, but no rows of data.')];
  if (problems.length === 0) return [note('good', `Read ${size}, and found no faulty cell.`)];
  const need = counted(problems.length, 'column needs', 'columns need');
  const shown = problems.slice(0, 10).map(({ problem, advice }) => message`In ${problem!} ${advice!}`);
  const others = problems.slice(shown.length).map(({ name }) => quoted(name));
  if (others.length > 0) shown.push(`Also check ${listed(others)}.`);
  return [note('caution', `Read ${size}. ${need} attention before use in an analysis.`), list(shown)];
}

function facts({ reading, decimalMark, columns }: Inspection): Message[] {
  const merged = columns.flatMap(({ name, merged }) =>
    merged.map((spellings) => `In ${quoted(name)}, ${spellings} count as one value.`),
  );
  if (!reading) return merged;
  const { format, encoding, delimiter, sheet, headerRow } = reading;
  const dialect = [
    format,
    sheet !== undefined && `sheet ${quoted(sheet)}`,
    delimiter && `separated by ${delimiterNames[delimiter] ?? quoted(delimiter)}`,
    encoding && `encoded as ${encoding}`,
  ];
  return [
    `Format: ${dialect.filter(Boolean).join(', ')}.`,
    ...(format === 'CSV' ? [message`Decimal mark: ${decimalMarks[decimalMark]}.`] : []),
    ...(headerRow === undefined ? [] : [`Column names: row ${headerRow}.`]),
    ...notesWithAdvice(reading),
    ...merged,
  ];
}

function valuesOf({ range, values, distinct }: ColumnSummary): string {
  const shown = (end: number | string): string => (typeof end === 'number' ? significant(end, 6) : end);
  const span = range && (range.min === range.max ? shown(range.min) : `${shown(range.min)} to ${shown(range.max)}`);
  const levels = values
    ? listed(
        values.map(({ name, count }) => `${name} (${withThousands(count)})`),
        20,
      )
    : distinct && `${withThousands(distinct)} different`;
  return [span, levels].filter(Boolean).join(': ');
}

/** Cut short for a reader; a spreadsheet gets the whole text. */
function shortened(field: Field<ColumnSummary>, longest: number): Field<ColumnSummary> {
  return {
    ...field,
    show(column) {
      const text = field.show(column);
      return text.length > longest ? `${text.slice(0, longest - 3)}...` : text;
    },
  };
}
