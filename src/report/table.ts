import type { Message } from '../core/message.js';
import { proportion } from '../core/wording.js';
import type { Bounds, Estimate } from '../numeric/estimate.js';

export type Value = string | number | null;

/** A table twice over: rounded for reading, and at full precision for CSV and Excel. */
export interface ReportTable {
  /** Names its CSV file and its sheet. Tables with one id must have the same data columns, and are saved as one. */
  id: string;
  title: string;
  notes: Message[];
  shown: { headers: string[]; numeric: boolean[]; rows: string[][] };
  data: { headers: string[]; rows: Value[][] };
}

/** The data of a table with a row for each patient. The rows are made only if the table is saved. */
export function dataOnDemand(headers: string[], makeRows: () => Value[][]): ReportTable['data'] {
  let rows: Value[][] | undefined;
  return {
    headers,
    get rows() {
      rows ??= makeRows();
      return rows;
    },
  };
}

/** One column for a reader, which may be several for a spreadsheet. */
export interface Field<Row> {
  header: string;
  numeric: boolean;
  show(row: Row): string;
  dataHeaders: string[];
  data(row: Row): Value[];
}

type Format = (value: number) => string;
type Absent = null | undefined;

export function textField<Row>(header: string, get: (row: Row) => string | Absent): Field<Row> {
  return {
    header,
    numeric: false,
    show: (row) => get(row) ?? '',
    dataHeaders: [header],
    data: (row) => [get(row) ?? null],
  };
}

export function numberField<Row>(
  header: string,
  get: (row: Row) => number | Absent,
  format: Format = String,
): Field<Row> {
  const show = (row: Row): string => {
    const value = get(row);
    return value === null || value === undefined ? '' : format(value);
  };
  return { header, numeric: true, show, dataHeaders: [header], data: (row) => [get(row) ?? null] };
}

/** `.76 [.67, .84]` for a reader, and three columns for a spreadsheet. */
export function estimateField<Row>(
  header: string,
  get: (row: Row) => Estimate | Absent,
  format: Format = proportion,
): Field<Row> {
  return {
    header,
    numeric: true,
    show(row) {
      const value = get(row);
      return value ? withInterval(value, format) : '';
    },
    dataHeaders: [header, `${header} lower`, `${header} upper`],
    data(row) {
      const value = get(row);
      return value ? [value.estimate, value.lower, value.upper] : [null, null, null];
    },
  };
}

/** Bounds that cross have no ends, and may have no limits. */
type Bounded = Pick<Bounds, 'estimate'> & Record<'from' | 'to' | 'lower' | 'upper', number | null>;

/** As `estimateField`, for a figure that may be only bounded. A spreadsheet has the bounds in two more columns. */
export function boundedField<Row, Figure extends Estimate | Bounded = Estimate | Bounds>(
  header: string,
  get: (row: Row) => Figure | Absent,
  show: (figure: Figure) => string = (figure) => withInterval(figure as Estimate | Bounds),
): Field<Row> {
  return {
    header,
    numeric: true,
    show(row) {
      const figure = get(row);
      return figure ? show(figure) : '';
    },
    dataHeaders: [header, ...['lower', 'upper', 'from', 'to'].map((part) => `${header} ${part}`)],
    data(row) {
      const figure: Partial<Record<keyof Bounded, number | null>> = get(row) ?? {};
      return [figure.estimate, figure.lower, figure.upper, figure.from, figure.to].map((value) => value ?? null);
    },
  };
}

/** `.76 [.67, .84]`, or for bounds `.54 to .65 [.49, .70]`. */
export function withInterval(value: Estimate | Bounds, format: Format = proportion): string {
  const point = value.estimate === null ? `${format(value.from)} to ${format(value.to)}` : format(value.estimate);
  return `${point} [${format(value.lower)}, ${format(value.upper)}]`;
}

/** `about.data` is for a table whose spreadsheet form has another shape, such as one row for each cell. */
export function table<Row>(
  about: { id: string; title: string; notes?: Message[]; data?: ReportTable['data'] },
  rows: readonly Row[],
  fields: Field<NoInfer<Row>>[],
): { type: 'table'; table: ReportTable } {
  const shown = {
    headers: fields.map((field) => field.header),
    numeric: fields.map((field) => field.numeric),
    rows: rows.map((row) => fields.map((field) => field.show(row))),
  };
  return { type: 'table', table: { notes: [], ...about, shown, data: about.data ?? dataOf(rows, fields) } };
}

export function dataOf<Row>(rows: readonly Row[], fields: Field<NoInfer<Row>>[]): ReportTable['data'] {
  return {
    headers: fields.flatMap((field) => field.dataHeaders),
    rows: rows.map((row) => fields.flatMap((field) => field.data(row))),
  };
}
