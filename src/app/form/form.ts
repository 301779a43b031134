import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import type { OptionSet } from '../../core/options.js';
import { exportFormats } from '../../export/options.js';
import { readOptions } from '../../read/options.js';
import { ClinicRates } from '../clinic-rates.js';
import type { Profile } from '../engine/profile.js';
import type { JobOffer } from '../jobs.js';
import { builtInModel, type ShelvedModel } from '../shelf.js';
import { type Answer, type Answers, isAttachment, optionValues } from './answers.js';
import { type Recipe, recipeOf } from './command-line.js';
import { type Field, fieldsOf } from './fields.js';
import { TypedSheet } from './typed-sheet.js';

/** Answers that speak of one model's groups and pairs, and of no file. */
const aboutPairs = ['index', 'rbr', 'setAside'];

/** All that the user has chosen for one job. An answer is dropped when what it was about changes. */
export class Form {
  file: File | undefined;
  profile: Profile | undefined;
  model: ShelvedModel | undefined;
  private readonly sheet = new TypedSheet();
  private given: Answers = {};
  private lastName: string | undefined;
  /** The options that messages have named. */
  private readonly named = new Set<string>();
  /** A relative base rate stands in for the clinic's rates in this job, until they next change. */
  private rbrEdition = 0;

  constructor(
    readonly job: JobOffer,
    private readonly models: readonly ShelvedModel[] = [],
    private readonly clinicRates = new ClinicRates(),
    readonly isExample = false,
  ) {
    if (job.analysis.takes.model) this.model = builtInModel;
  }

  get rates(): ClinicRates {
    return this.model?.rates ?? this.clinicRates;
  }

  set(key: string, answer: Answer): void {
    if (key === 'baseRates' && this.model) this.rates.set(this.model.model, answer as Map<string, string>);
    else {
      // So that the answers stay in the order in which they were given.
      delete this.given[key];
      this.given[key] = answer;
    }
    if (key === 'rbr') this.rbrEdition = this.rates.edition;
    this.forget((other) => {
      const { of, control } = this.options[other]!;
      return (of === key && control === 'labels') || (key === 'index' && other === 'rbr');
    });
  }

  setModel(model: ShelvedModel): void {
    if (model !== this.model) this.forget((key) => aboutPairs.includes(key) || key === 'labels');
    this.model = model;
  }

  /** A mended file of the same name keeps its answers, and another file inherits none that speak of the data. */
  setFile(file: File | undefined): void {
    if (file && this.lastName !== undefined && file.name !== this.lastName) {
      this.forget((key) => !aboutPairs.includes(key) && !this.options[key]!.isArgument);
      this.named.clear();
    }
    [this.file, this.profile, this.lastName] = [file, undefined, file?.name ?? this.lastName];
  }

  /** Gives each of these options a field, even where the form had nothing to offer for it. */
  reveal(options: readonly string[]): void {
    for (const option of options) this.named.add(option);
  }

  /** The one of these fields that the user changed last, or else the first. */
  latestOf(fields: readonly Field[]): Field | undefined {
    const order = Object.keys(this.given);
    return fields.toSorted((a, b) => order.indexOf(b.key) - order.indexOf(a.key))[0];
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
    const { analysis, results, withoutFile = [] } = this.job;
    const { file, profile, named } = this;
    if (file ? !profile : analysis.takes.table === 'required') return [];
    const model = this.model?.model;
    const others = this.models.filter((one) => one !== this.model);
    const otherModels = new Map(
      others.map(({ label, file, model }) => [label, { name: file, json: { ...model, name: file } }]),
    );
    const answers: Answers = { ...this.suggested, ...this.given, ...(model && { baseRates: this.rates.of(model) }) };
    if (this.rbrEdition !== this.rates.edition) answers.rbr = undefined;
    return fieldsOf(analysis.options, answers, { ...profile, model, otherModels, results, named }).filter(
      ({ key }) => !(file && withoutFile.includes(key)),
    );
  }

  /** The options as the library takes them. It reads an empty list as "all", which whoever unticked them did not mean. */
  get values(): Record<string, unknown> {
    const { fields, suggested } = this;
    const isEmpty = (answer: Answer | undefined): boolean => !Array.isArray(answer) || answer.length === 0;
    const option = fields.find(
      ({ key, answer }) => Array.isArray(answer) && isEmpty(answer) && !isEmpty(suggested[key]),
    )?.key;
    if (option) throw new InputError(message`Nothing is ticked in ${mention(option)}. Tick those to use.`, { option });
    return optionValues(fields);
  }

  get recipe(): Recipe {
    const files = [this.model?.file, this.typed ? exportFormats.sheet.file : this.file?.name].filter(
      (name) => name !== undefined,
    );
    return recipeOf(this.job, files, [...this.fields, ...this.readingFields]);
  }

  /** All that a report depends on. A file or a model counts as itself, as another may take its name. */
  get stamp(): unknown[] {
    const attached = this.fields.flatMap(({ answer }) => (isAttachment(answer) ? [answer] : []));
    return [JSON.stringify([this.recipe.command, this.typed?.rows]), this.file, this.model, ...attached];
  }

  isAt(stamp: readonly unknown[]): boolean {
    return this.stamp.every((part, at) => part === stamp[at]);
  }

  private get suggested(): Answers {
    const { job, profile, model, given } = this;
    return job.isLive ? { index: model?.model.indices[0]?.name } : ((profile && job.suggest?.(profile, given)) ?? {});
  }

  private get options(): OptionSet {
    return { ...readOptions, ...this.job.analysis.options };
  }

  private forget(isStale: (key: string) => boolean): void {
    this.given = Object.fromEntries(Object.entries(this.given).filter(([key]) => !isStale(key)));
  }
}
