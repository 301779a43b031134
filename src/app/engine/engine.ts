import { proxy } from 'comlink';
import type { Place } from '../../core/errors.js';
import type { Progress } from '../../core/job.js';
import type { ExportFormat } from '../../export/options.js';
import type { Model } from '../../model/schema.js';
import type { ReadOptions } from '../../read/options.js';
import type { OutputFile } from '../../report/files.js';
import { rasterise } from '../rasterise.js';
import type { Excerpt } from './excerpt.js';
import { valueOrThrow } from './outcome.js';
import type { Profile } from './profile.js';
import { startThread, type Thread } from './thread.js';
import type { Finished, Order, WorkerApi } from './worker.js';

/** The page's side of one job's worker. */
export class Engine {
  private thread: Thread<WorkerApi> | undefined;
  /** What the worker has read. */
  private held: { file: File; options: string; profile: Profile } | undefined;

  constructor(
    private readonly job: string,
    private readonly script: Blob,
  ) {}

  async read(file: File, options: ReadOptions): Promise<Profile> {
    const wanted = JSON.stringify(options);
    if (this.held?.file !== file || this.held.options !== wanted) {
      this.held = undefined;
      const profile = valueOrThrow(await this.call(async (api) => api.read(this.job, file, options)));
      this.held = { file, options: wanted, profile };
    }
    return this.held.profile;
  }

  async run(
    order: Pick<Order, 'model' | 'typed' | 'options' | 'provenance'>,
    onProgress: (progress: Progress) => void,
  ): Promise<Finished> {
    const whole = { ...order, job: this.job, script: this.script };
    return valueOrThrow(await this.call(async (api) => api.run(whole, proxy(onProgress))));
  }

  async download(name: string): Promise<Blob> {
    return valueOrThrow(await this.call(async (api) => api.download(name, proxy(rasterise))));
  }

  async exportModel(model: Model, format: ExportFormat): Promise<OutputFile> {
    return valueOrThrow(await this.call(async (api) => api.exportModel(model, format)));
  }

  aroundCell(place: Place): Promise<Excerpt | undefined> {
    return this.call((api) => api.aroundCell(place));
  }

  /** Ends the worker, and with it the table and the result. Calls that were under way never return. */
  stop(): void {
    this.thread?.stop();
    this.thread = this.held = undefined;
  }

  private call<Value>(ask: (api: Thread<WorkerApi>['api']) => Promise<Value>): Promise<Value> {
    this.thread ??= startThread(this.script);
    return Promise.race([ask(this.thread.api), this.thread.failure]);
  }
}
