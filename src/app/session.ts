import { InputError } from '../core/errors.js';
import type { Progress } from '../core/job.js';
import type { ExportFormat } from '../export/options.js';
import type { Model } from '../model/schema.js';
import { readOptions } from '../read/options.js';
import { checkSize } from '../read/source.js';
import { Engine } from './engine/engine.js';
import type { Excerpt } from './engine/excerpt.js';
import { type Fault, faultOf } from './engine/outcome.js';
import type { Finished } from './engine/worker.js';
import { type Answer, type Answered, optionValues } from './form/answers.js';
import { fieldAtFault } from './form/field-at-fault.js';
import type { Form } from './form/form.js';
import { typedSource } from './form/typed-sheet.js';
import { optionsNamedIn } from './form/wording.js';
import type { JobOffer } from './jobs.js';
import { exampleFile } from './packed.js';
import { saveFile } from './save.js';
import type { Shelf, ShelvedModel } from './shelf.js';

export interface Shown extends Pick<Finished, 'html' | 'downloads'> {
  command: string[];
  /** The form's, when the run began. */
  stamp: unknown[];
  made: ShelvedModel | undefined;
  /** Of the user's own data, and neither saved nor printed. Where the run made a model, that is what needs saving. */
  isUnsaved: boolean;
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
  readonly job: JobOffer;
  progress: (Partial<Progress> & { label: string; isRun: boolean }) | undefined;
  /** Whether the last run was ended before it had a result. */
  wasStopped = false;
  fault: ShownFault | undefined;
  /** Only a newer report replaces it. */
  shown: Shown | undefined;
  private readonly engine: Engine;
  /** Counts pieces of work, so that one that was overtaken changes nothing. */
  private turn = 0;
  private reread: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly form: Form,
    readonly shelf: Shelf,
    script: Blob,
    readonly redraw: () => void,
  ) {
    this.job = form.job;
    this.engine = new Engine(form.job, script);
  }

  /** What closing the page would lose, apart from a model. */
  get unsaved(): 'report' | 'lines' | undefined {
    const { form, shown } = this;
    if (form.typed && !form.typed.isBlank && !(shown && form.isAt(shown.stamp))) return 'lines';
    return shown?.isUnsaved ? 'report' : undefined;
  }

  /** When its screen opens. */
  enter(): void {
    const { form, job, shown, progress } = this;
    if (!shown && !progress) this.engine.prepare(!!form.profile);
    if (job.isLive) this.refresh();
    else if (form.isExample && !shown && !progress) {
      form.setFile(exampleFile(job.example!.file));
      for (const [key, answer] of Object.entries(job.example!.answers)) form.set(key, answer!);
      for (const [key, name] of Object.entries(job.example!.attached ?? {}))
        form.set(key, { name, json: exampleFile(name) });
      void this.run();
    }
  }

  set(key: string, answer: Answer): void {
    this.form.set(key, answer);
    if (key in readOptions) this.readSoon();
    this.changed();
  }

  /** A fault may be mended in any field, so any change clears it. */
  changed(): void {
    this.fault = undefined;
    if (!this.progress) this.engine.prepare(!!this.form.profile);
    this.refresh();
  }

  setModel(model: ShelvedModel): void {
    this.form.setModel(model);
    // A file that could not be read still cannot.
    if (this.form.file && !this.form.profile && this.fault?.place.option !== 'MODEL') this.redraw();
    else this.changed();
  }

  openModel(file: File): Promise<void> {
    return this.reporting(async () => this.setModel(await this.shelf.open(file)), 'MODEL');
  }

  openFile(file: File): Promise<void> {
    this.closeFile();
    return this.work({ isRun: false, takesFocus: true }, async (isCurrent) => {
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
    this.changed();
  }

  run(): Promise<void> {
    const { form, job } = this;
    this.wasStopped = false;
    return this.work({ isRun: true, takesFocus: !job.isLive }, async (isCurrent) => {
      if (form.file) await this.read();
      const { recipe, stamp, values, file } = form;
      const { provenance, command } = recipe;
      const onProgress = (progress: Partial<Progress> & { label: string }): void => {
        if (!isCurrent() || !this.progress) return;
        this.progress = { ...progress, isRun: true };
        this.redraw();
      };
      onProgress({ label: 'Working' });
      const order = {
        model: form.model?.model,
        isOnFile: !!file,
        typed: form.typed?.table,
        options: values,
        provenance,
      };
      const { model, named, html, downloads } = await this.engine.run(order, onProgress);
      const origin = { job: job.name, source: file?.name ?? typedSource, choices: provenance.options };
      const made = model && this.shelf.add(model, job.makes!.file, origin, form.isExample);
      form.reveal(named);
      this.shown = {
        html,
        downloads,
        command,
        stamp,
        made,
        isUnsaved: !!job.analysis.takes.table && !form.isExample && !made,
      };
    });
  }

  cancel(): void {
    clearTimeout(this.reread);
    if (!this.progress) return;
    this.turn++;
    this.engine.stop();
    if (!this.form.profile) this.form.setFile(undefined);
    [this.wasStopped, this.progress] = [this.progress.isRun, undefined];
    this.redraw();
  }

  download({ name, holdsModel }: Shown['downloads'][number]): Promise<void> {
    const shown = this.shown!;
    return this.reporting(async () => {
      saveFile(name, await this.engine.download(name));
      shown.isUnsaved = false;
      if (shown.made && holdsModel) shown.made.isUnsaved = false;
    });
  }

  exportModel(model: Model, format: ExportFormat, rates: readonly Answered[]): Promise<void> {
    return this.reporting(async () => {
      const { name, content } = await this.engine.exportModel(model, format, optionValues(rates));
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
  private refresh(): void {
    this.redraw();
    if (!this.job.isLive || this.progress) return;
    const { stamp } = this.form;
    void this.run().then(() => this.form.isAt(stamp) || this.refresh());
  }

  /** A run that is under way goes on, with the choices that it began with. */
  private readSoon(): void {
    clearTimeout(this.reread);
    this.reread = setTimeout(() => {
      if (this.progress?.isRun) this.readSoon();
      else void this.work({ isRun: false, takesFocus: false }, () => this.read());
    }, pauseMs);
  }

  private async read(): Promise<void> {
    const { form } = this;
    const wanted = (): string => JSON.stringify(optionValues(form.readingFields));
    try {
      for (let read: string | undefined; read !== wanted(); ) {
        read = wanted();
        form.profile = await this.engine.read(form.file!, optionValues(form.readingFields));
      }
    } catch (error) {
      form.profile = undefined;
      throw error;
    }
  }

  private async work(
    { isRun, takesFocus }: { isRun: boolean; takesFocus: boolean },
    steps: (isCurrent: () => boolean) => Promise<void>,
  ): Promise<void> {
    clearTimeout(this.reread);
    if (this.progress) this.engine.stop();
    const turn = ++this.turn;
    const isCurrent = (): boolean => turn === this.turn;
    [this.progress, this.fault] = [{ label: 'Reading the file', isRun }, undefined];
    this.redraw();
    try {
      await steps(isCurrent);
    } catch (error) {
      const fault = faultOf(error);
      const excerpt = fault.place.row === undefined ? undefined : await this.engine.aroundCell(fault.place);
      if (isCurrent()) {
        this.form.reveal(optionsNamedIn(fault.problem));
        const place = { ...fault.place, option: fieldAtFault(fault, this.form) };
        this.fault = { ...fault, place, excerpt, takesFocus };
      }
    }
    if (isCurrent()) this.progress = undefined;
    this.redraw();
  }
}
