import type { OptionSet } from '../../core/options.js';
import { exportFormats } from '../../export/options.js';
import { readOptions } from '../../read/options.js';
import type { Profile } from '../engine/profile.js';
import type { JobOffer } from '../jobs.js';
import { builtInModel, type ShelvedModel } from '../shelf.js';
import type { Answer, Answers } from './answers.js';
import { commandLine } from './command-line.js';
import { type Field, fieldsOf } from './fields.js';
import { TypedSheet } from './typed-sheet.js';

/** Answers that speak of one model's groups or pairs. */
const aboutRates = ['index', 'baseRates', 'rbr'];
/** A relative base rate is one pair's, and is another way to state the base rates. */
const voids: Record<string, string> = { index: 'rbr', baseRates: 'rbr', rbr: 'baseRates' };

/** All that the user has chosen for one job. An answer is dropped when what it was about changes. */
export class Form {
  file: File | undefined;
  profile: Profile | undefined;
  isExample = false;
  model: ShelvedModel | undefined;
  private readonly sheet = new TypedSheet();
  private given: Answers = {};
  private lastName: string | undefined;

  constructor(
    private readonly job: JobOffer,
    private readonly models: readonly ShelvedModel[] = [],
  ) {
    if (job.analysis.takes.model) this.model = builtInModel;
  }

  set(key: string, answer: Answer): void {
    this.given[key] = answer;
    this.forget((other) => {
      const { of, control } = this.options[other]!;
      return (of === key && control === 'labels') || voids[key] === other;
    });
  }

  setModel(model: ShelvedModel): void {
    this.model = model;
    this.forget((key) => aboutRates.includes(key) || key === 'labels');
  }

  /**
   * A mended file of the same name keeps its answers. Another file keeps only the clinic's base rates, and an example's
   * made-up figures never outlive it.
   */
  setFile(file: File | undefined): void {
    const isAnother = file !== undefined && this.lastName !== undefined && file.name !== this.lastName;
    this.forget((key) => this.isExample || (isAnother && !aboutRates.includes(key)));
    this.lastName = file?.name ?? (this.isExample ? undefined : this.lastName);
    [this.file, this.profile, this.isExample] = [file, undefined, false];
  }

  setExample(file: File, answers: Answers): void {
    this.setFile(file);
    [this.given, this.isExample] = [{ ...answers }, true];
    if (this.model && !this.model.isExample) this.model = builtInModel;
  }

  /** The lines that stand in for a file, where the job takes them. */
  get typed(): TypedSheet | undefined {
    return this.job.hasTypedSheet && !this.file ? this.sheet : undefined;
  }

  get readingFields(): Field[] {
    return this.file ? fieldsOf(readOptions, this.given) : [];
  }

  /** Empty until the data that they speak of have been read. */
  get fields(): Field[] {
    const { analysis, suggest, results, withoutFile = [], isLive } = this.job;
    const { file, profile, given } = this;
    if (file ? !profile : analysis.takes.table === 'required') return [];
    const model = this.model?.model;
    const suggested = isLive ? { index: model?.indices[0]?.name } : profile && suggest?.(profile, given);
    const others = this.models.filter((one) => one !== this.model);
    const otherModels = new Map(
      others.map(({ label, file, model }) => [label, { name: file, json: { ...model, name: file } }]),
    );
    return fieldsOf(analysis.options, { ...suggested, ...given }, { ...profile, model, otherModels, results }).filter(
      ({ key }) => !(file && withoutFile.includes(key)),
    );
  }

  get commandLine(): string {
    const files = [this.model?.file, this.typed ? exportFormats.sheet.file : this.file?.name].filter(
      (name) => name !== undefined,
    );
    return commandLine(this.job.name, files, [...this.fields, ...this.readingFields], this.job.out);
  }

  private get options(): OptionSet {
    return { ...readOptions, ...this.job.analysis.options };
  }

  private forget(isStale: (key: string) => boolean): void {
    this.given = Object.fromEntries(Object.entries(this.given).filter(([key]) => !isStale(key)));
  }
}
