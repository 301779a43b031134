import { counted, listed } from '../core/wording.js';
import { isPointScore } from '../export/score-card/answers.js';
import { mmpi2rf } from '../model/built-in.js';
import { parseModel } from '../model/parse.js';
import { inputNames } from '../model/parts.js';
import type { Model } from '../model/schema.js';
import { checkSize } from '../read/source.js';
import { renderJson } from '../report/files.js';
import { ClinicRates } from './clinic-rates.js';
import { saveFile } from './save.js';

export interface ShelvedModel {
  model: Model;
  /** Its name on the command line. */
  file: string;
  label: string;
  /** Of a model that was made in the page. */
  origin?: Origin;
  /** Made from an example's synthetic data. */
  isExample?: boolean;
  /** An example's model has base rates of its own, so that trying it out changes none of the clinic's. */
  rates?: ClinicRates;
  /** Made from the user's data, and lost if the page closes. */
  isUnsaved?: boolean;
}

export interface Origin {
  job: string;
  /** The data's name. */
  source: string;
  /** The choices of the run, each in words. */
  choices: string[];
}

export const builtInModel: ShelvedModel = { model: mmpi2rf, file: 'mmpi-2-rf', label: 'MMPI-2-RF indices (built in)' };

export function saveModel(shelved: ShelvedModel): void {
  saveFile(shelved === builtInModel ? `${shelved.file}.json` : shelved.file, renderJson(shelved.model));
  shelved.isUnsaved = false;
}

/** The models that every job can choose from. They last as long as the page. */
export class Shelf {
  readonly models: ShelvedModel[] = [builtInModel];

  /** A model that a job made. Each gets a file name of its own, so that a command names the right one. */
  add(model: Model, file: string, origin: Origin, isExample: boolean): ShelvedModel {
    const wanted = isExample ? `example-${file}` : file;
    const free = this.firstFree('file', [wanted], (copy) => wanted.replace(/(?=\.json$)/, `-${copy}`));
    return this.shelve({
      model,
      file: free,
      origin,
      isExample,
      isUnsaved: !isExample,
      rates: isExample ? new ClinicRates() : undefined,
    });
  }

  async open(file: File): Promise<ShelvedModel> {
    checkSize('fileBytes', file.size);
    return this.shelve({ model: parseModel(await file.text(), file.name), file: file.name });
  }

  /** The unsaved models, but for those that a later run on the same data has replaced and that are not in use. */
  atRisk(inUse: readonly (ShelvedModel | undefined)[]): ShelvedModel[] {
    const isLatest = (one: ShelvedModel): boolean =>
      one ===
      this.models.findLast(({ origin }) => origin?.job === one.origin!.job && origin.source === one.origin!.source);
    return this.models.filter((one) => one.isUnsaved && (inUse.includes(one) || isLatest(one)));
  }

  /** The same model from the same place stands once. Two that read alike are told apart by the choices that differ. */
  private shelve(entry: Omit<ShelvedModel, 'label'>): ShelvedModel {
    const plain = `${described(entry.model)}, from ${entry.origin?.source ?? entry.file}`;
    const alike = this.models.filter(({ label }) => label.startsWith(plain));
    const same = alike.find(({ model }) => renderJson(model) === renderJson(entry.model));
    if (same) return same;
    const changed = entry.origin?.choices.filter((choice) => !alike[0]?.origin?.choices.includes(choice)) ?? [];
    const told = changed.length > 0 ? [`${plain} (${changed.join('; ')})`] : [];
    const label = this.firstFree('label', [plain, ...told], (copy) => `${plain}, version ${copy}`);
    this.models.push({ ...entry, label });
    return this.models.at(-1)!;
  }

  private firstFree(key: 'file' | 'label', names: string[], numbered: (copy: number) => string): string {
    const candidates = [...names, ...this.models.map((_, at) => numbered(at + 2))];
    return candidates.find((name) => this.models.every((other) => other[key] !== name))!;
  }
}

/** `Point score of 5 predictors for Bipolar and Depression`. */
function described({ name, groups, indices, provenance }: Model): string {
  if (provenance.at(-1)?.action !== 'derived') return name;
  const [one, several] = indices.every(isPointScore) ? ['Point score', 'Point scores'] : ['Index', 'Indices'];
  const diagnoses = listed(
    groups.map((group) => group.name),
    4,
  );
  return `${indices.length > 1 ? several : one} of ${counted(inputNames(indices).size, 'predictor')} for ${diagnoses}`;
}
