import { strToU8, zipSync } from 'fflate';
import { drawingsOf, figureFiles } from '../../report/figures.js';
import { type OutputFile, render, reportFiles } from '../../report/files.js';
import type { Rasterise } from '../../report/output-file.js';
import type { Report } from '../../report/report.js';

/** A file that is made only when it is asked for, as a large one takes seconds. */
export interface Download {
  label: string;
  name: string;
  /** Whether any model that the job made is in it. */
  holdsModel?: boolean;
  make(rasterise: Rasterise): Promise<OutputFile['content']>;
}

/** `own` are the analysis's own files. `stem` starts the names of the others. */
export function downloadsOf(stem: string, report: Report, result: unknown, own: OutputFile[]): Download[] {
  const hasFigures = report.blocks.some((block) => drawingsOf(block).length > 0);
  const inFormat = (label: string, format: Parameters<typeof render>[0], kind: string): Download => ({
    label,
    name: `${stem}-${kind}.${format}`,
    make: (rasterise) => render(format, report, result, rasterise),
  });
  const zipped = (label: string, kind: string, files: (rasterise: Rasterise) => Promise<OutputFile[]>): Download => ({
    label,
    name: `${stem}-${kind}.zip`,
    make: async (rasterise) => zipOf(await files(rasterise)),
  });
  return [
    inFormat('Report (web page)', 'html', 'report'),
    inFormat('Report (Word)', 'docx', 'report'),
    ...(report.blocks.some(({ type }) => type === 'table')
      ? [inFormat('Tables (Excel)', 'xlsx', 'tables'), inFormat('Tables (CSV)', 'csv', 'tables')]
      : []),
    ...(hasFigures ? [zipped('Plots (SVG and PNG)', 'plots', (rasterise) => figureFiles(report, rasterise))] : []),
    inFormat('Whole result (JSON)', 'json', 'result'),
    {
      ...zipped('Everything (zip)', 'all', async () => [
        ...own,
        ...(await reportFiles(report)),
        ...(await figureFiles(report)),
      ]),
      holdsModel: true,
    },
  ];
}

function zipOf(files: OutputFile[]): Uint8Array {
  return zipSync(
    Object.fromEntries(
      files.map(({ name, content }) => [name, typeof content === 'string' ? strToU8(content) : content]),
    ),
  );
}
