import { type Command, Option as Flag } from 'commander';
import { InputError } from '../core/errors.js';
import { takesList, valueFromText } from '../core/option-text.js';
import {
  type Control,
  choicesOf,
  defaultOf,
  flagOf,
  isRequired,
  type Option,
  type OptionSet,
} from '../core/options.js';

const placeholders: Partial<Record<Control, string>> = {
  column: 'COL',
  columns: 'COL,..',
  label: 'LABEL',
  labels: 'A,B,..',
  number: 'N',
  numbers: 'N,..',
};

/** Gives a command one flag for each option of a set. */
export function addFlags(command: Command, set: OptionSet, group = 'Options:'): void {
  for (const [key, option] of Object.entries(set)) {
    if (option.isArgument) continue;
    const value = option.placeholder ?? placeholders[option.control] ?? (choicesOf(option).join('|') || 'TEXT');
    const flag = new Flag(option.control === 'flag' ? flagOf(key) : `${flagOf(key)} <${value}>`, helpFor(option));
    if (option.control !== 'flag') flag.argParser((text, earlier: string[] = []) => [...earlier, text]);
    command.addOption(flag.helpGroup(option.advanced && group === 'Options:' ? 'More options:' : group));
  }
}

function helpFor(option: Option): string {
  if (isRequired(option)) return `${option.help} Required.`;
  const fallback = defaultOf(option);
  return fallback === undefined || fallback === false ? option.help : `${option.help} Default: ${fallback}.`;
}

/** The values of a set's flags, as the library takes them. */
export function flagValues(command: Command, set: OptionSet): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  for (const [key, option] of Object.entries(set)) {
    const typed: string[] | boolean | undefined = option.isArgument ? [command.args[0]] : command.getOptionValue(key);
    if (typed === undefined) continue;
    if (typeof typed === 'boolean') values[key] = typed;
    else if (typed.length > 1 && !takesList(option)) throw new InputError(`${flagOf(key)} may be given only once.`);
    else values[key] = valueFromText(key, option, typed);
  }
  return values;
}

export function addExamples(command: Command, examples: readonly string[]): void {
  command.addHelpText(
    'after',
    `\nExample${examples.length > 1 ? 's' : ''}:\n${examples.map((line) => `  ${line}`).join('\n')}`,
  );
}
