import { basename } from 'node:path';
import type { Command } from 'commander';
import { provenanceOf } from '../analyses/provenance.js';
import type { OptionSet } from '../core/options.js';
import { readOptions } from '../read/options.js';
import type { Provenance } from '../report/provenance.js';
import { statsOf } from './paths.js';

/** The run as it was typed, less its output flags and every file's folders. */
export function provenanceOfRun(command: Command, options: OptionSet): Provenance {
  const withoutFolder = (text: string): string => (statsOf(text)?.isFile() ? basename(text) : text);
  const typed = Object.entries({ ...options, ...readOptions }).map(([key, option]) => {
    const value: string[] | true = command.getOptionValue(key) ?? [];
    const texts = value === true || value.map((text) => withoutFolder(text).split(',').map(withoutFolder).join());
    return { key, option, texts };
  });
  const name = command.parent?.parent ? `${command.parent.name()} ${command.name()}` : command.name();
  return provenanceOf(
    name,
    command.args.map((path) => (path === '-' ? null : basename(path))),
    typed,
  );
}
