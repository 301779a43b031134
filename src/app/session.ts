import { InputError } from '../core/errors.js';
import type { Progress } from '../core/job.js';
import type { ExportFormat } from '../export/options.js';
import type { Model } from '../model/schema.js';
import { readOptions } from '../read/options.js';
import { checkSize } from '../read/source.js';
import { Engine } from './engine/engine.js';
import type { Excerpt } from './engine/excerpt.js';
import type { Fault } from './engine/outcome.js';
import type { Finished } from './engine/worker.js';
import { type Answer, optionValues } from './form/answers.js';
import { provenanceOfForm } from './form/command-line.js';
import { Form } from './form/form.js';
import type { JobOffer } from './jobs.js';
import { exampleFile } from './packed.js';
import { saveFile } from './save.js';
import type { Shelf, ShelvedModel } from './shelf.js';

export interface Shown extends Omit<Finished, 'model'> {
  commandLine: string;
  made: ShelvedModel | undefined;
}

export interface ShownFault extends Fault {
  excerpt?: Excerpt;
  /** Whether to move the focus to it, which must not happen while the user types. */
  takesFocus: boolean;
}

/** How long typing must pause before the file is read again. */
const pauseMs = 700;

/** One job's state, which outlasts its screen, and the steps from a file to a report. */
export class Session {
  readonly form: Form;
  progress: (Partial<Progress> & { label: string; isRun?: boolean }) | undefined;
  fault: ShownFault | undefined;
  shown: Shown | undefined;
  private readonly engine: Engine;
  /** Counts pieces of work, so that one that was overtaken changes nothing. */
  private turn = 0;
  private reread: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly job: JobOffer,
    readonly shelf: Shelf,
    script: Blob,
    private readonly redraw: () => void,
  ) {
    this.form = new Form(job, shelf.models);
    this.engine = new Engine(job.name, script);
  }

  set(key: string, answer: Answer): void {
    this.form.set(key, answer);
    if (this.fault?.place.option === key) this.fault = undefined;
    if (key in readOptions) {
      clearTimeout(this.reread);
      this.reread = setTimeout(() => this.work(() => this.read(), false), pauseMs);
    }
    this.refresh();
  }

  sheetChanged(): void {
    this.shown = this.fault = undefined;
    this.redraw();
  }

  setModel(model: ShelvedModel): void {
    this.cancel();
    this.form.setModel(model);
    this.shown = this.fault = undefined;
    this.refresh();
  }

  openModel(file: File): Promise<void> {
    return this.reporting(async () => this.setModel(await this.shelf.open(file)), 'MODEL');
  }

  openFile(file: File): Promise<void> {
    this.closeFile();
    return this.work(async (isCurrent) => {
      checkSize('fileBytes', file.size);
      // A copy, as the browser refuses to read again a file that was saved since.
      const bytes = await file.arrayBuffer().catch(() => {
        throw new InputError('It could not be opened. If it is a folder, choose a file in it.', { file: file.name });
      });
      if (!isCurrent()) return;
      this.form.setFile(new File([bytes], file.name));
      await this.read();
    });
  }

  closeFile(): void {
    this.cancel();
    this.engine.stop();
    this.form.setFile(undefined);
    this.shown = this.fault = undefined;
    this.redraw();
  }

  runExample(): Promise<void> {
    this.form.setExample(exampleFile(this.job.example!.file), this.job.example!.answers);
    return this.run();
  }

  run(): Promise<void> {
    const { form, job } = this;
    return this.work(async (isCurrent) => {
      if (form.file) await this.read();
      if (!job.isLive) this.shown = undefined;
      const { commandLine, fields, file, isExample } = form;
      const files = [form.model?.file, file?.name].filter((name) => name !== undefined);
      const provenance = provenanceOfForm(job.name, files, [...fields, ...form.readingFields]);
      const onProgress = (progress: Session['progress'] & {}): void => {
        if (!isCurrent() || !this.progress) return;
        this.progress = { ...progress, isRun: true };
        this.redraw();
      };
      onProgress({ label: 'Working' });
      const { model, ...finished } = await this.engine.run(
        { model: form.model?.model, typed: form.typed?.table, options: optionValues(fields), provenance },
        onProgress,
      );
      const label = `The ${job.makes?.noun} from ${file?.name ?? 'the typed lines'}`;
      const made = model && this.shelf.add({ model, file: job.makes!.file, label, isExample, isUnsaved: !isExample });
      this.shown = { ...finished, commandLine, made };
    }, !job.isLive);
  }

  cancel(): void {
    clearTimeout(this.reread);
    if (!this.progress) return;
    this.turn++;
    this.engine.stop();
    if (!this.form.profile) this.form.setFile(undefined);
    this.progress = this.shown = undefined;
    this.redraw();
  }

  download(name: string): Promise<void> {
    return this.reporting(async () => saveFile(name, await this.engine.download(name)));
  }

  exportModel(model: Model, format: ExportFormat): Promise<void> {
    return this.reporting(async () => {
      const { name, content } = await this.engine.exportModel(model, format);
      saveFile(name, content);
    }, this.form.model && 'MODEL');
  }

  /** Shows the fault, if the action ends in one. `option` is the field to show it at. */
  async reporting(action: () => Promise<void>, option?: string): Promise<void> {
    await action().catch((error) => {
      const { problem, place } = faultOf(error);
      this.fault = { problem, place: { ...place, option }, takesFocus: true };
    });
    this.redraw();
  }

  /** A live job's report follows its form. A change that comes during a run waits for the run's end. */
  refresh(): void {
    this.redraw();
    if (!this.job.isLive || this.progress) return;
    const { commandLine } = this.form;
    void this.run().then(() => commandLine === this.form.commandLine || this.refresh());
  }

  private async read(): Promise<void> {
    const { form } = this;
    this.shown = undefined;
    try {
      form.profile = await this.engine.read(form.file!, optionValues(form.readingFields));
    } catch (error) {
      form.profile = undefined;
      throw error;
    }
  }

  private async work(steps: (isCurrent: () => boolean) => Promise<void>, takesFocus = true): Promise<void> {
    clearTimeout(this.reread);
    if (this.progress) this.engine.stop();
    const turn = ++this.turn;
    const isCurrent = (): boolean => turn === this.turn;
    [this.progress, this.fault] = [{ label: 'Reading the file' }, undefined];
    this.redraw();
    try {
      await steps(isCurrent);
    } catch (error) {
      const fault = faultOf(error);
      const excerpt = fault.place.row === undefined ? undefined : await this.engine.aroundCell(fault.place);
      if (isCurrent()) this.fault = { ...fault, excerpt, takesFocus };
    }
    if (isCurrent()) this.progress = undefined;
    this.redraw();
  }
}

function faultOf(error: unknown): Fault {
  if (error instanceof InputError) return { problem: error.problem, place: error.place };
  console.error(error);
  return { problem: `This is a bug in diffdx, not a fault in your data. Please report it: ${error}`, place: {} };
}
