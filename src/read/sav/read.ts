import { counted, withThousands } from '../../core/wording.js';
import type { Reading } from '../../data/table.js';
import { decoderFor } from '../decode.js';
import type { ReadSettings } from '../options.js';
import { refuseRepeatedNames } from '../rename.js';
import type { Rows, Source } from '../source.js';
import { damagedSav } from './cursor.js';
import { rowReader } from './data.js';
import { type Records, readRecords } from './records.js';
import { type Decode, readVariables, type Variable } from './variables.js';

export function openSav(bytes: Uint8Array, settings: ReadSettings): Source {
  const records = readRecords(bytes);
  const encoding = settings.encoding ?? declaredEncoding(records);
  const decoder = decoderFor(encoding);
  const decode: Decode = (text) => {
    let end = text.length;
    while (end > 0 && (text[end - 1] === 32 || text[end - 1] === 0)) end--;
    // SPSS cuts text to its width in bytes, at times in the middle of a letter.
    return decoder.decode(text.subarray(0, end)).replace(/\uFFFD$/, '');
  };
  const variables = readVariables(records, decode);
  const columns = variables.map(({ column }) => column);
  refuseRepeatedNames(
    columns.map(({ name }) => name),
    [...columns.keys()],
  );

  const reading: Reading = { format: 'SPSS', encoding, notes: [] };
  const weight = variables.find(({ slot }) => slot === records.weightSlot)?.column;
  if (weight) weight.stated = { role: 'count', reason: 'the SPSS case weight' };
  if (records.rowCount < 0 && records.compression < 2)
    reading.notes.push('The file does not state its number of rows, so check that none are missing at its end.');
  const rowCount = records.rowCount < 0 ? undefined : records.rowCount;
  return { reading, columns, rowCount, batches: batches(records, variables) };
}

const codePages = new Map([
  [65001, 'UTF-8'],
  [932, 'Shift_JIS'],
  [936, 'GBK'],
  [949, 'EUC-KR'],
  [950, 'Big5'],
  [20866, 'KOI8-R'],
  [51949, 'EUC-KR'],
]);

/** By name, or in older files as a Windows code page. The oldest claim to be ASCII whatever they hold. */
function declaredEncoding({ extensions }: Records): string {
  const name = String.fromCharCode(...(extensions.get(20)?.bytes.subarray(0, 40) ?? []));
  const machine = extensions.get(3);
  machine?.skip(28);
  const page = Number(/^(?:cp|windows-)(\d+)$/i.exec(name)?.[1] ?? (name ? Number.NaN : (machine?.int32() ?? 0)));
  if (Number.isNaN(page)) return name;
  if (page > 28590 && page < 28606) return `ISO-8859-${page - 28590}`;
  return codePages.get(page) ?? `windows-${page === 874 || (page >= 1250 && page <= 1258) ? page : 1252}`;
}

async function* batches(records: Records, variables: Variable[]): AsyncGenerator<Rows> {
  const { rowCount, slotCount } = records;
  const slots = { numbers: new Float64Array(slotCount), bytes: new Uint8Array(8 * slotCount) };
  const nextRow = await rowReader(records, slots);
  let batch: Rows = { rows: [], numbers: [] };
  let count = 0;
  while (nextRow()) {
    if (count === rowCount) throw damagedSav(`it holds more than the ${counted(rowCount, 'row')} that it states`);
    batch.rows.push(variables.map(({ read }) => read(slots)));
    batch.numbers.push(++count);
    if (batch.rows.length * variables.length < 50_000) continue;
    yield batch;
    batch = { rows: [], numbers: [] };
  }
  if (count < rowCount)
    throw damagedSav(`it is cut short, after ${withThousands(count)} of its ${counted(rowCount, 'row')}`);
  yield batch;
}
