// Files that we do not read, told by their first bytes so that the refusal can name them.
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: they are the formats' signatures
import { InputError } from '../core/errors.js';

const stata = 'This is a Stata file (.dta). In Stata, save it as CSV with "export delimited".';
const rData = 'This is an R data file (.rds or .RData). In R, save the table as CSV with write.csv.';
const rStart = /^(RD[XAB]\d\n|[XB]\n\0\0\0[\x02\x03]|A\n[23]\n\d)/;

const formats: [start: RegExp, problem: string][] = [
  [/^\xD0\xCF\x11\xE0/, 'This is an old Excel file (.xls), or has a password. Save it as .xlsx with no password.'],
  [/^.{0,16}ENCRYPTEDSAV/s, 'This SPSS file has a password. Save a copy without one.'],
  [/SPSS PORT FILE|SPSSPORT/, 'This is an SPSS portable file (.por). In SPSS, save it as .sav.'],
  [/^<stata_dta>/, stata],
  // Before Stata 13: the release, the byte order and the file type.
  [/^[\x66-\x73][\x01\x02]\x01/, stata],
  [/^\0{12}\xC2\xEA\x81[\x60\x63]/, 'This is a SAS file (.sas7bdat). In SAS, save it as CSV with PROC EXPORT.'],
  [/^HEADER RECORD\*{7}/, 'This is a SAS transport file (.xpt). In SAS, save it as CSV with PROC EXPORT.'],
  [rStart, rData],
  [/^PAR1.[\0-\x08]/s, 'This is a Parquet file. Save the table as CSV.'],
  [
    /^(BZh\d1AY|\xFD7zXZ)/,
    'This file is compressed. Unpack it first or, if it is R data (.rds), save it with write.csv.',
  ],
];

const asText = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, 512));

export async function refuseOtherFormat(start: Uint8Array): Promise<void> {
  const text = asText(start);
  for (const [pattern, problem] of formats) if (pattern.test(text)) throw new InputError(problem);
  if (!text.startsWith('\x1F\x8B')) return;
  // R compresses its own files with gzip.
  let inside = '';
  const { Gunzip } = await import('fflate');
  try {
    new Gunzip((bytes) => {
      inside += asText(bytes);
    }).push(start.subarray(0, 2048));
  } catch {
    // Damaged, and so refused as any gzip file is.
  }
  throw new InputError(rStart.test(inside) ? rData : 'This file is compressed with gzip. Unpack it first.');
}
