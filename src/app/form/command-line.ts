import { shellWord } from '../../core/option-text.js';
import { flagOf } from '../../core/options.js';
import { type Answered, flagTexts } from './answers.js';

/** The command that gives the same result, when run in the folder that holds the files. */
export function commandLine(name: string, files: readonly string[], fields: readonly Answered[]): string {
  const flags = fields.flatMap((field) =>
    field.answer === true ? [flagOf(field.key)] : flagTexts(field).flatMap((text) => [flagOf(field.key), text]),
  );
  const paths = files.map((file) => (file.startsWith('-') ? `./${file}` : file));
  return ['diffdx', name, ...paths, ...flags, '--out', `${name}-results`].map(shellWord).join(' ');
}
