import { proxy } from 'comlink';
import type { Place } from '../../core/errors.js';
import type { Progress } from '../../core/job.js';
import type { ExportFormat, ExportOptions } from '../../export/options.js';
import type { Model } from '../../model/schema.js';
import type { ReadOptions } from '../../read/options.js';
import type { OutputFile } from '../../report/files.js';
import type { JobOffer } from '../jobs.js';
import { rasterise } from '../rasterise.js';
import type { Excerpt } from './excerpt.js';
import { type Outcome, valueOrThrow } from './outcome.js';
import type { Profile } from './profile.js';
import { startThread, type Thread } from './thread.js';
import type { Finished, Order, WorkerApi } from './worker.js';

type JobThread = Thread<WorkerApi>;

/** A file, and how it is to be read. */
interface Source {
  file: File;
  options: ReadOptions;
  /** Each worker reads it once. */
  readings: WeakMap<JobThread, Promise<Outcome<void>>>;
  profile?: Profile;
}

/**
 * The page's side of one job's workers. A worker that has finished a run keeps its result, so that the report can
 * still be saved when the next run is under way, fails or is cancelled. So two take turns, and each keeps the table.
 */
export class Engine {
  private working: JobThread | undefined;
  private keeping: JobThread | undefined;
  /** The files that are being made from a kept result. */
  private readonly saving = new Set<Promise<unknown>>();
  private source: Source | undefined;

  constructor(
    private readonly job: JobOffer,
    private readonly script: Blob,
  ) {}

  async read(file: File, options: ReadOptions): Promise<Profile> {
    if (this.source?.file !== file || JSON.stringify(this.source.options) !== JSON.stringify(options)) {
      // It may still be reading the other.
      if (this.source) this.stop();
      this.source = { file, options, readings: new WeakMap() };
    }
    const { source } = this;
    valueOrThrow(await this.reading(source));
    source.profile ??= valueOrThrow(await ask(this.worker(), async (api) => api.profile()));
    return source.profile;
  }

  /** Starts the next run's worker, and its reading, while the user is still choosing. That run reports any fault. */
  prepare(hasTable: boolean): void {
    if (!hasTable) this.source = undefined;
    this.worker();
    if (this.source) this.reading(this.source).catch(() => {});
  }

  async run(order: Omit<Order, 'job' | 'script'>, onProgress: (progress: Progress) => void): Promise<Finished> {
    const [by, former] = [this.worker(), this.keeping];
    const whole = { ...order, job: this.job.name, script: this.script };
    const finished = valueOrThrow(await ask(by, async (api) => api.run(whole, proxy(onProgress))));
    this.keeping = by;
    // A live job is never cancelled, so one worker serves it.
    if (this.job.isLive) return finished;
    // Cancel would end a file that the former one is making.
    this.working = this.saving.size === 0 ? former : undefined;
    if (this.working) void this.working.api.dropResult();
    else void Promise.allSettled(this.saving).then(() => former?.stop());
    return finished;
  }

  async download(name: string): Promise<Blob> {
    const made = ask(this.keeping!, async (api) => api.download(name, proxy(rasterise)));
    this.saving.add(made);
    return valueOrThrow(await made.finally(() => this.saving.delete(made)));
  }

  async exportModel(model: Model, format: ExportFormat, options: ExportOptions): Promise<OutputFile> {
    const thread = startThread<WorkerApi>(this.script);
    return valueOrThrow(await ask(thread, async (api) => api.exportModel(model, format, options)).finally(thread.stop));
  }

  aroundCell(place: Place): Promise<Excerpt | undefined> {
    return ask(this.worker(), (api) => api.aroundCell(place));
  }

  /** Ends the work under way, whose calls never return. */
  stop(): void {
    this.working?.stop();
    this.working = undefined;
  }

  private reading({ file, options, readings }: Source): Promise<Outcome<void>> {
    const by = this.worker();
    if (!readings.has(by))
      readings.set(
        by,
        ask(by, async (api) => api.read(this.job.name, file, options)),
      );
    return readings.get(by)!;
  }

  private worker(): JobThread {
    this.working ??= startThread(this.script);
    return this.working;
  }
}

function ask<Value>(thread: JobThread, call: (api: JobThread['api']) => Promise<Value>): Promise<Value> {
  return Promise.race([call(thread.api), thread.failure]);
}
