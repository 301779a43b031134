import { commandWords, provenanceOf, type TypedOption } from '../../analyses/provenance.js';
import type { Provenance } from '../../report/provenance.js';
import type { JobOffer } from '../jobs.js';
import { type Answered, flagTexts } from './answers.js';

/** How a report is made: as a saved one tells it, and as the words of the command that gives the same result. */
export interface Recipe {
  provenance: Provenance;
  command: string[];
}

export function recipeOf(job: JobOffer, files: readonly string[], fields: readonly Answered[]): Recipe {
  const typed = fields.map((field): TypedOption => ({ ...field, texts: field.answer === true || flagTexts(field) }));
  const name = job.name.replace('-', ' ');
  return {
    provenance: provenanceOf(name, files, typed),
    command: [...commandWords(name, files, typed), '--out', job.out ?? `${job.name}-results`],
  };
}
