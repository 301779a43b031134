import { flagOf, type Option } from '../core/options.js';
import { shellLine } from '../core/shell.js';
import type { Provenance } from '../report/provenance.js';

/** An option as it was set: what follows each use of its flag, or `true` for a flag that takes nothing. */
export interface TypedOption {
  key: string;
  option: Option;
  texts: readonly string[] | true;
}

/** `name` is the command's words, such as `simulate latent` or `plan-derive`. A file that is null is standard input. */
export function commandWords(name: string, files: readonly (string | null)[], typed: readonly TypedOption[]): string[] {
  const leading = typed.flatMap(({ option, texts }) => (option.isArgument && texts !== true ? texts : []));
  const flags = typed
    .filter(({ option }) => !option.isArgument)
    .flatMap(({ key, texts }) => (texts === true ? [flagOf(key)] : texts.flatMap((text) => [flagOf(key), text])));
  const paths = [...leading, ...files].map((file) => file?.replace(/^-/, './-') ?? '-');
  return ['diffdx', ...name.split(/[ -]/), ...paths, ...flags];
}

export function provenanceOf(
  name: string,
  files: readonly (string | null)[],
  typed: readonly TypedOption[],
): Provenance {
  const set = typed.filter(({ texts }) => texts === true || texts.length > 0);
  return {
    files: files.map((file) => file ?? 'standard input'),
    options: set.map(({ option, texts }) => `${option.label}: ${texts === true ? 'yes' : texts.join(', ')}`),
    command: shellLine(commandWords(name, files, set)),
  };
}
