import { strToU8, zipSync } from 'fflate';
import { fileNames } from '../../report/file-names.js';
import { type OutputFile, render, reportFiles } from '../../report/files.js';
import { type Report, tablesOf } from '../../report/report.js';
import { renderPlot } from '../../report/svg.js';

/** A file that is made only when it is asked for, as a large one takes seconds. */
export interface Download {
  label: string;
  name: string;
  make(): Promise<OutputFile['content']>;
}

/** `own` are the analysis's own files. `stem` starts the names of the others. */
export function downloadsOf(stem: string, report: Report, result: unknown, own: OutputFile[]): Download[] {
  const plots = report.blocks.flatMap((block) => (block.type === 'plots' ? block.plots : []));
  const plotFiles = (): OutputFile[] =>
    fileNames(plots.map(({ id }) => id)).map((name, at) => ({
      name: `${name}.svg`,
      content: renderPlot(plots[at]!).source,
    }));
  const inFormat = (label: string, format: Parameters<typeof render>[0], kind: string): Download => ({
    label,
    name: `${stem}-${kind}.${format}`,
    make: () => render(format, report, result),
  });
  const zipped = (label: string, kind: string, files: () => Promise<OutputFile[]>): Download => ({
    label,
    name: `${stem}-${kind}.zip`,
    make: async () => zipOf(await files()),
  });
  return [
    inFormat('Report (web page)', 'html', 'report'),
    ...(tablesOf(report).length > 0
      ? [inFormat('Tables (Excel)', 'xlsx', 'tables'), inFormat('Tables (CSV)', 'csv', 'tables')]
      : []),
    ...(plots.length > 0 ? [zipped('Plots (SVG)', 'plots', async () => plotFiles())] : []),
    inFormat('Whole result (JSON)', 'json', 'result'),
    zipped('Everything (zip)', 'all', async () => [...own, ...(await reportFiles(report)), ...plotFiles()]),
  ];
}

function zipOf(files: OutputFile[]): Uint8Array {
  return zipSync(
    Object.fromEntries(
      files.map(({ name, content }) => [name, typeof content === 'string' ? strToU8(content) : content]),
    ),
  );
}
