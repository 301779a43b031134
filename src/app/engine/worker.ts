// A job's worker. It holds the table and the last result, which may be too large to pass to the page.
import { expose } from 'comlink';
import { asLabel } from '../../analyses/labels.js';
import { withReadingNotes, withReadingSection } from '../../analyses/reading.js';
import { InputError, type Place } from '../../core/errors.js';
import type { Progress } from '../../core/job.js';
import type { Table } from '../../data/table.js';
import type { ExportFormat, ExportOptions } from '../../export/options.js';
import type { Model } from '../../model/schema.js';
import type { ReadOptions } from '../../read/options.js';
import { readTable } from '../../read/read.js';
import { checkSize } from '../../read/source.js';
import { type OutputFile, renderJson } from '../../report/files.js';
import { renderArticle } from '../../report/html.js';
import type { Rasterise } from '../../report/output-file.js';
import type { Provenance } from '../../report/provenance.js';
import { wordedReport } from '../../report/report.js';
import { jobNamed } from '../jobs.js';
import { type Download, downloadsOf } from './downloads.js';
import { aroundCell, type Excerpt } from './excerpt.js';
import { attempt, type Outcome } from './outcome.js';
import { poolApi, runJobOnPool } from './pool.js';
import { type Profile, profileOf } from './profile.js';
import { readWithFaults } from './read-with-faults.js';

export interface Order {
  job: string;
  model: Model | undefined;
  /** If not, any table that the worker holds is of a file that was since removed. */
  isOnFile: boolean;
  /** A table that was typed into the page, in place of a file. */
  typed: Table | undefined;
  options: Record<string, unknown>;
  provenance: Provenance;
  /** From which to start more workers. */
  script: Blob;
}

/** What the page gets of a result. */
export interface Finished {
  html: string;
  downloads: Omit<Download, 'make'>[];
  /** The model that the job made, if any. */
  model: Model | undefined;
  /** The options that the report names. */
  named: string[];
}

let table: Table | undefined;
let downloads: Download[] = [];

/** An option may hold a second file of data. */
async function withTables(options: Order['options']): Promise<Order['options']> {
  const read = { ...options };
  for (const [key, value] of Object.entries(options)) {
    if (!(value instanceof File)) continue;
    checkSize('fileBytes', value.size);
    const bytes = await value.arrayBuffer().catch(() => {
      throw new InputError('The file has changed or moved. Choose it again.', { option: key });
    });
    read[key] = await readTable(new Uint8Array(bytes), value.name);
  }
  return read;
}

const api = {
  ...poolApi,

  read: (job: string, file: File, options: ReadOptions): Promise<Outcome<void>> =>
    attempt(async () => {
      table = undefined;
      checkSize('fileBytes', file.size);
      const bytes = new Uint8Array(await file.arrayBuffer());
      const { analysis, marksFaultyRows } = jobNamed(job)!;
      table = marksFaultyRows
        ? await readWithFaults(bytes, file.name, options)
        : await readTable(bytes, file.name, options, analysis.mostRows);
    }),

  profile: (): Promise<Outcome<Profile>> => attempt(async () => profileOf(table!)),

  run: (
    { job: name, model, isOnFile, typed, options, provenance, script }: Order,
    onProgress: (at: Progress) => void,
  ): Promise<Outcome<Finished>> =>
    attempt(async () => {
      const job = jobNamed(name)!;
      if (!isOnFile) table = undefined;
      const result = await runJobOnPool(
        job.analysis.run({ model, table: typed ?? table }, await withTables(options)),
        script,
        onProgress,
      );
      const named: string[] = [];
      const report = wordedReport(withReadingSection(job.analysis.present(result), table), (mention) => {
        named.push(mention.option);
        return asLabel(job.analysis)(mention);
      });
      const made = job.makes?.model(result);
      const modelFile = made ? [{ name: job.makes!.file, content: renderJson(made) }] : [];
      downloads = downloadsOf(
        name,
        { ...report, provenance },
        withReadingNotes(result, table),
        (await job.analysis.files?.(result)) ?? modelFile,
      );
      return {
        named,
        html: renderArticle(report).source,
        downloads: downloads.map(({ label, name, holdsModel }) => ({ label, name, holdsModel })),
        model: made?.indices.length ? made : undefined,
      };
    }),

  download: (wanted: string, rasterise: Rasterise): Promise<Outcome<Blob>> =>
    attempt(async () => new Blob([(await downloads.find(({ name }) => name === wanted)!.make(rasterise)) as BlobPart])),

  dropResult(): void {
    downloads = [];
  },

  exportModel: (model: Model, format: ExportFormat, options: ExportOptions): Promise<Outcome<OutputFile>> =>
    attempt(async () => (await import('../../export/export.js')).exportModel(model, format, options)),

  aroundCell: (place: Place): Excerpt | undefined => table && aroundCell(table, place),
};

export type WorkerApi = typeof api;

expose(api);
