import { mmpi2rf } from '../model/built-in.js';
import { parseModel } from '../model/parse.js';
import type { Model } from '../model/schema.js';
import { checkSize } from '../read/source.js';
import { renderJson } from '../report/files.js';
import { saveFile } from './save.js';

export interface ShelvedModel {
  model: Model;
  /** Its name on the command line. */
  file: string;
  label: string;
  /** Made from an example's synthetic data. */
  isExample?: boolean;
  /** Made from the user's data, and lost if the page closes. */
  isUnsaved?: boolean;
}

export const builtInModel: ShelvedModel = { model: mmpi2rf, file: 'mmpi-2-rf', label: 'MMPI-2-RF indices (built in)' };

export function saveModel(shelved: ShelvedModel): void {
  saveFile(shelved === builtInModel ? `${shelved.file}.json` : shelved.file, renderJson(shelved.model));
  shelved.isUnsaved = false;
}

/** The models that every job can choose from. They last as long as the page. */
export class Shelf {
  readonly models: ShelvedModel[] = [builtInModel];

  /** Each gets a label of its own, so that two runs on one file cannot be confused. */
  add(entry: ShelvedModel): ShelvedModel {
    const { label } = entry;
    for (let copy = 2; this.models.some((other) => other.label === entry.label); copy++)
      entry.label = `${label} (${copy})`;
    this.models.push(entry);
    return entry;
  }

  async open(file: File): Promise<ShelvedModel> {
    checkSize('fileBytes', file.size);
    return this.add({ model: parseModel(await file.text(), file.name), file: file.name, label: file.name });
  }
}
