import * as v from 'valibot';
import { InputError } from './errors.js';
import { type Mention, mention, message, type OptionValue } from './message.js';
import { numberWithMark } from './numerals.js';
import { type Control, flagOf, type Option } from './options.js';
import { shellWord } from './shell.js';
import { typedNumber } from './typed-number.js';
import { quoted } from './wording.js';

const listControls: readonly Control[] = ['columns', 'labels', 'texts', 'lines', 'numbers', 'pairs', 'number-pairs'];

/** Whether the option's flag may be given several times. */
export function takesList({ control }: Option): boolean {
  return listControls.includes(control);
}

/** Turns what was typed into an option's value. `texts` has an entry for each use of the flag. */
export function valueFromText(key: string, option: Option, texts: readonly string[]): unknown {
  const last = texts.at(-1) ?? '';
  // Text that is no number is passed on, for the option's schema to refuse in its own words.
  const numberOrText = (text: string): number | string => {
    const found = typedNumber(text, option.numbers);
    if (typeof found === 'object') throw ask(key, found.question);
    return found ?? text;
  };
  switch (option.control) {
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
      return texts.flatMap((text) => splitNumbers(key, option, text)).map(numberOrText);
    case 'pairs':
      return splitPairs(key, texts.flatMap(splitList), String);
    case 'number-pairs': {
      const items = texts.flatMap((text) => withDecimalCommas(splitList(text)));
      const problem = option.checkTexts?.(Object.values(splitPairs(key, items, String)) as string[]);
      if (problem) throw new InputError(problem, { option: key });
      return splitPairs(key, items, numberOrText);
    }
    default:
      return last;
  }
}

function ask(key: string, question: string): InputError {
  return new InputError(message`In ${mention(key)}, ${question}`, { option: key });
}

/** A comma between digits may part two numbers or lie within one. Where the option allows both, the user must say. */
function splitNumbers(key: string, { schema, numbers }: Option, typed: string): string[] {
  // The quotes that a shell needs may be typed into a field too.
  const text = typed.replace(/^"(.*)"$/, '$1');
  if (text.includes(';')) return text.split(';').flatMap((item) => item.trim() || []);
  return text.split(/,\s+/).flatMap((part) => {
    const [items, single] = [splitList(part), numberWithMark(part, ',')];
    if (items.length < 2 || single === undefined || numbers === 'codes' || !v.is(schema, [single])) return items;
    if (!v.is(schema, items.map(Number))) return [part];
    throw ask(key, `${quoted(part)} could be one number or two. Write ${single}, or ${quoted(items.join(', '))}.`);
  });
}

/** Digits with no name before them belong to the last pair's number, as in `A=2,5`. */
function withDecimalCommas(items: readonly string[]): string[] {
  const pairs: string[] = [];
  for (const item of items) pairs.push(pairs.length > 0 && /^[\d.]+%?$/.test(item) ? `${pairs.pop()},${item}` : item);
  return pairs;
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

function splitPairs(key: string, items: readonly string[], read: (text: string) => unknown): Record<string, unknown> {
  const pairs = new Map<string, unknown>();
  for (const item of items) {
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

/** The command's wording, ready to paste: `--na 999`. */
export function asFlag({ option, value }: Mention): string {
  return value === undefined || value === true
    ? flagOf(option)
    : `${flagOf(option)} ${shellWord(textFromValue(value))}`;
}
