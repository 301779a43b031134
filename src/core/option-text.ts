import { InputError } from './errors.js';
import { type Mention, mention, message, type OptionValue } from './message.js';
import { type Control, flagOf, type Option } from './options.js';
import { quoted } from './wording.js';

const listControls: readonly Control[] = ['columns', 'labels', 'texts', 'lines', 'numbers', 'pairs', 'number-pairs'];

/** Whether the option's flag may be given several times. */
export function takesList({ control }: Option): boolean {
  return listControls.includes(control);
}

/** Turns what was typed into an option's value. `texts` has an entry for each use of the flag. */
export function valueFromText(key: string, { control, checkTexts }: Option, texts: readonly string[]): unknown {
  const last = texts.at(-1) ?? '';
  switch (control) {
    case 'lines':
      return texts;
    case 'columns':
    case 'labels':
    case 'texts':
      return texts.flatMap(splitList);
    case 'number':
    case 'number-or-word':
      return numberOrText(last);
    case 'numbers':
      return texts.flatMap(splitList).map(numberOrText);
    case 'pairs':
      return splitPairs(key, texts, String);
    case 'number-pairs': {
      const problem = checkTexts?.(Object.values(splitPairs(key, texts, String)) as string[]);
      if (problem) throw new InputError(problem, { option: key });
      return splitPairs(key, texts, numberOrText);
    }
    default:
      return last;
  }
}

/** Text that is no number is passed on, for the option's schema to refuse in its own words. */
function numberOrText(text: string): number | string {
  const typed = text.trim().replace('\u2212', '-');
  if (!/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?%?$/i.test(typed)) return text;
  return typed.endsWith('%') ? Number(typed.slice(0, -1)) / 100 : Number(typed);
}

/** Splits at commas. An item that holds a comma goes in double quotes, as in CSV. */
export function splitList(text: string): string[] {
  return [...text.matchAll(/\s*"((?:[^"]|"")*)"\s*(?=,|$)|[^,]+/g)]
    .map(([whole, inQuotes]) => inQuotes?.replaceAll('""', '"') ?? whole.trim())
    .filter((item) => item !== '');
}

/** The text that `splitList` reads as these items. */
export function joinList(items: readonly string[]): string {
  return items.map((item) => (/[,"]|^\s|\s$/.test(item) ? `"${item.replaceAll('"', '""')}"` : item)).join(',');
}

function splitPairs(key: string, texts: readonly string[], read: (text: string) => unknown): Record<string, unknown> {
  const pairs = new Map<string, unknown>();
  for (const item of texts.flatMap(splitList)) {
    const at = item.lastIndexOf('=');
    const name = item.slice(0, at).trim();
    if (at < 1)
      throw new InputError(message`${mention(key)} takes NAME=VALUE pairs, not ${quoted(item)}.`, { option: key });
    if (pairs.has(name)) throw new InputError(message`${mention(key)} names ${quoted(name)} twice.`, { option: key });
    pairs.set(name, read(item.slice(at + 1).trim()));
  }
  return Object.fromEntries(pairs);
}

/** What one would type to give an option this value. */
export function textFromValue(value: OptionValue): string {
  if (typeof value !== 'object') return String(value);
  return joinList(Array.isArray(value) ? value.map(String) : Object.entries(value).map((pair) => pair.join('=')));
}

/** Double quotes work on Windows too. Only text that a shell would still expand inside them gets single ones. */
export function shellWord(word: string): string {
  if (/^[\w-][\w./,-]*$/.test(word)) return word;
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", `'\\''`)}'` : `"${word}"`;
}

/** The command's wording, ready to paste: `--na 999`. */
export function asFlag({ option, value }: Mention): string {
  return value === undefined || value === true
    ? flagOf(option)
    : `${flagOf(option)} ${shellWord(textFromValue(value))}`;
}
