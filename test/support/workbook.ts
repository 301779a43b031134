import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { markup } from '../../src/report/markup.js';

const isNumber = (text) => /^-?[\d.]+$/.test(text);

/** Types into a workbook's empty cells, has LibreOffice work it out, and gives the saved file. `=5%` is 0.05, shown as a percentage. */
export function recalculate(folder, content, cellsBySheet) {
  const files = unzipSync(content);
  const styles = strFromU8(files['xl/styles.xml']);
  const percentStyle = Number(/<cellXfs count="(\d+)"/.exec(styles)[1]);
  files['xl/styles.xml'] = strToU8(
    styles
      .replace(/<cellXfs count="\d+"/, `<cellXfs count="${percentStyle + 1}"`)
      .replace('</cellXfs>', '<xf xfId="0" numFmtId="9" applyNumberFormat="1"/></cellXfs>'),
  );
  for (const [sheet, cells] of Object.entries(cellsBySheet)) {
    const path = `xl/worksheets/sheet${sheet}.xml`;
    const filled = strFromU8(files[path]).replace(/<c r="(\w+)"( s="\d+")\/>/g, (empty, at, style) => {
      if (!cells[at]) return empty;
      const [, percent] = /^=(\d+)%$/.exec(cells[at]) ?? [];
      if (percent) return `<c r="${at}" s="${percentStyle}"><v>${percent / 100}</v></c>`;
      return isNumber(cells[at])
        ? `<c r="${at}"${style}><v>${cells[at]}</v></c>`
        : `<c r="${at}"${style} t="inlineStr"><is><t xml:space="preserve">${markup`${cells[at]}`.source}</t></is></c>`;
    });
    files[path] = strToU8(filled);
  }
  writeFileSync(join(folder, 'filled.xlsx'), zipSync(files, { level: 1 }));
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, '..', 'profile'))}`;
  execFileSync('soffice', [profile, '--headless', '--convert-to', 'xlsx', '--outdir', 'saved', 'filled.xlsx'], {
    cwd: folder,
  });
  return readFileSync(join(folder, 'saved/filled.xlsx'));
}
