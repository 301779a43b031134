// The parts of a workbook that its sheets depend on (ECMA-376, part 1).
import { InputError } from '../../core/errors.js';
import { type NumberStyle, numberStyles } from './styles.js';
import { damagedWorkbook, parseXml, unescaped } from './xml.js';
import { type Unpack, unpacker } from './zip.js';

export interface Sheet {
  name: string;
  hidden: boolean;
  content(): Uint8Array;
}

export interface Workbook {
  sheets: Sheet[];
  strings: string[];
  styles: (NumberStyle | undefined)[];
  /** The program that wrote it left its formulas for Excel to work out, so their saved results are placeholders. */
  uncalculated: boolean;
}

export function openWorkbook(bytes: Uint8Array): Workbook {
  const part = unpacker(bytes);
  const main = relationships(part, '').find(({ type }) => type === 'officeDocument')?.path;
  const sheetList = main?.endsWith('.xml') && !/^(word|ppt)\//.test(main) ? part(main) : undefined;
  if (!sheetList) throw new InputError('This is not an Excel workbook. Save the data as .xlsx or CSV.');
  const related = relationships(part, main!);
  const sheets: Sheet[] = [];
  let [from1904, uncalculated] = [false, false];
  parseXml(sheetList, {
    open(name, attribute) {
      if (name === 'workbookPr') from1904 ||= /^(1|true)$/.test(attribute('date1904') ?? '');
      if (name === 'calcPr') uncalculated = /^(1|true)$/.test(attribute('fullCalcOnLoad') ?? '');
      const found = name === 'sheet' && related.find(({ id, type }) => id === attribute('id') && type === 'worksheet');
      if (!found) return;
      const content = (): Uint8Array => {
        const xml = part(found.path);
        if (!xml) throw damagedWorkbook();
        return xml;
      };
      sheets.push({ name: attribute('name') ?? '', hidden: (attribute('state') ?? 'visible') !== 'visible', content });
    },
  });
  if (sheets.length === 0) throw damagedWorkbook();
  const partOfType = (wanted: string): Uint8Array | undefined =>
    part(related.find(({ type }) => type === wanted)?.path);
  return {
    sheets,
    strings: sharedStrings(partOfType('sharedStrings')),
    styles: numberStyles(partOfType('styles'), from1904),
    uncalculated,
  };
}

/** The parts that a part points to. */
function relationships(part: Unpack, from: string): { id?: string; type?: string; path: string }[] {
  const folder = from.slice(0, from.lastIndexOf('/') + 1);
  const found: ReturnType<typeof relationships> = [];
  parseXml(part(`${folder}_rels/${from.slice(folder.length)}.rels`), {
    open(_, attribute) {
      const target = attribute('Target');
      if (target === undefined) return;
      const path = target.startsWith('/') ? target.slice(1) : folder + target.replace(/^\.\//, '');
      found.push({ id: attribute('Id'), type: attribute('Type')?.split('/').at(-1), path });
    },
  });
  return found;
}

function sharedStrings(xml: Uint8Array | undefined): string[] {
  const strings: string[] = [];
  // Phonetic runs (rPh) are reading aids, and no part of the cell's text.
  let [text, inText, inPhonetic] = ['', false, false];
  parseXml(xml, {
    open(name) {
      if (name === 'rPh') inPhonetic = true;
      inText = name === 't' && !inPhonetic;
    },
    text(piece) {
      if (inText) text += piece;
    },
    close(name) {
      inText = false;
      if (name === 'rPh') inPhonetic = false;
      if (name !== 'si') return;
      strings.push(unescaped(text));
      text = '';
    },
  });
  return strings;
}
