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
import { valueOrThrow } from './outcome.js';
import type { Profile } from './profile.js';
import { startThread, type Thread } from './thread.js';
import type { Finished, Order, WorkerApi } from './worker.js';

type JobThread = Thread<WorkerApi>;

/**
 * The page's side of one job's workers. A worker that has finished a run keeps its result and takes no more work, so
 * that the report can still be saved when the next run is under way, fails or is cancelled.
 */
export class Engine {
  private working: JobThread | undefined;
  private keeping: JobThread | undefined;
  /** Settles when no file is being made from the kept result. */
  private saving: Promise<unknown> = Promise.resolve();
  /** What was last read, and by which worker. */
  private held: { file: File; options: string; profile: Profile; by: JobThread } | undefined;

  constructor(
    private readonly job: JobOffer,
    private readonly script: Blob,
  ) {}

  async read(file: File, options: ReadOptions): Promise<Profile> {
    const [by, wanted] = [this.worker(), JSON.stringify(options)];
    const known = this.held?.file === file && this.held.options === wanted ? this.held : undefined;
    if (known?.by === by) return known.profile;
    this.held = undefined;
    valueOrThrow(await ask(by, async (api) => api.read(this.job.name, file, options)));
    const profile = known?.profile ?? valueOrThrow(await ask(by, async (api) => api.profile()));
    this.held = { file, options: wanted, profile, by };
    return profile;
  }

  async run(order: Omit<Order, 'job' | 'script'>, onProgress: (progress: Progress) => void): Promise<Finished> {
    const [by, former] = [this.worker(), this.keeping];
    const whole = { ...order, job: this.job.name, script: this.script };
    const finished = valueOrThrow(await ask(by, async (api) => api.run(whole, proxy(onProgress))));
    if (former !== by) void this.saving.then(() => former?.stop());
    // A live job is never cancelled, and must not wait for a new worker at each change.
    [this.keeping, this.working] = [by, this.job.isLive ? by : undefined];
    return finished;
  }

  async download(name: string): Promise<Blob> {
    const made = ask(this.keeping!, async (api) => api.download(name, proxy(rasterise)));
    this.saving = Promise.allSettled([this.saving, made]);
    return valueOrThrow(await made);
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

  private worker(): JobThread {
    this.working ??= startThread(this.script);
    return this.working;
  }
}

function ask<Value>(thread: JobThread, call: (api: JobThread['api']) => Promise<Value>): Promise<Value> {
  return Promise.race([call(thread.api), thread.failure]);
}
