import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { listed } from '../core/wording.js';
import { renderCsv } from './csv.js';
import { fileNames } from './file-names.js';
import type { OutputFile, Rasterise } from './output-file.js';
import { type Report, tablesOf } from './report.js';

export type { OutputFile };

export function renderJson(result: unknown): string {
  return `${JSON.stringify(result, (_, value) => (ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value), 2)}\n`;
}

/** Renderers load on demand, as most runs need one at most. */
const renderers = {
  csv: async (report: Report) => renderCsv(tablesOf(report).slice(0, report.mainTable ? 1 : undefined)),
  json: async (_: Report, result: unknown) => renderJson(result),
  html: async (report: Report) => (await import('./html.js')).renderHtml(report),
  xlsx: async (report: Report) => (await import('./xlsx.js')).renderXlsx(tablesOf(report), report.provenance),
  docx: async (report: Report, _: unknown, rasterise: Rasterise) =>
    (await import('./docx.js')).renderDocx(report, rasterise),
};

export type Format = keyof typeof renderers;

/** The format that a path's extension asks for, or undefined for a folder. */
export function formatOf(path: string): Format | undefined {
  const extension = /[^./\\]\.([a-z]+)$/i.exec(path)?.[1]?.toLowerCase();
  if (extension === undefined || Object.hasOwn(renderers, extension)) return extension as Format | undefined;
  const known = listed(
    Object.keys(renderers).map((format) => `.${format}`),
    9,
    'or',
  );
  throw new InputError(message`${mention('out')} takes a folder, or a file that ends in ${known}; not .${extension}.`, {
    option: 'out',
  });
}

export function render(
  format: Format,
  report: Report,
  result: unknown,
  rasterise: Rasterise,
): Promise<OutputFile['content']> {
  return renderers[format](report, result, rasterise);
}

/** What goes into a folder: the report, and each table as CSV. */
export async function reportFiles(report: Report): Promise<OutputFile[]> {
  const tables = tablesOf(report);
  const names = fileNames(tables.map(({ id }) => id));
  return [
    { name: 'report.html', content: await renderers.html(report) },
    ...tables.map((table, at) => ({ name: `${names[at]}.csv`, content: renderCsv([table]) })),
  ];
}
