import { provenanceOf } from '../../analyses/provenance.js';
import { shellWord } from '../../core/shell.js';
import type { Provenance } from '../../report/provenance.js';
import { type Answered, flagTexts } from './answers.js';

export function provenanceOfForm(name: string, files: readonly string[], fields: readonly Answered[]): Provenance {
  return provenanceOf(
    name,
    files,
    fields.map((field) => ({ ...field, texts: field.answer === true || flagTexts(field) })),
  );
}

/** The command that gives the same result, when run in the folder that holds the files. */
export function commandLine(
  name: string,
  files: readonly string[],
  fields: readonly Answered[],
  out = `${name}-results`,
): string {
  return [provenanceOfForm(name, files, fields).command, '--out', shellWord(out)].join(' ');
}
