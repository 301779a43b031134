import { joinList, valueFromText } from '../../core/option-text.js';
import type { Option } from '../../core/options.js';

/** A JSON file that the user chose for an option. */
export interface Attachment {
  name: string;
  json: unknown;
}

/** What a field holds: typed text or one choice, ticked names in order, a value for each name, a tick, or a file. */
export type Answer = string | string[] | Map<string, string> | boolean | Attachment;
export type Answers = Record<string, Answer | undefined>;

export interface Answered {
  key: string;
  option: Option;
  answer: Answer | undefined;
  /** Kept, though another answer stands in for it at present. */
  isOverridden?: boolean;
  /** The files that some of its choices stand for. */
  files?: ReadonlyMap<string, Attachment>;
}

export function isAttachment(answer: Answer | undefined): answer is Attachment {
  return typeof answer === 'object' && 'json' in answer;
}

/**
 * What one would type after the flag, for each use of it. The options' values and the command line are both made from
 * this, so the two cannot differ.
 */
export function flagTexts({ option, answer, files, isOverridden }: Answered): string[] {
  if (isOverridden || answer === undefined || typeof answer === 'boolean') return [];
  if (isAttachment(answer)) return [answer.name];
  if (typeof answer === 'string')
    return (option.control === 'lines' ? answer.split('\n') : [answer]).map((text) => text.trim()).filter(Boolean);
  const items = Array.isArray(answer)
    ? answer.map((item) => files?.get(item)?.name ?? item)
    : [...answer].flatMap(([name, value]) => (value.trim() ? [`${name}=${value.trim()}`] : []));
  return option.control === 'lines' || items.length === 0 ? items : [joinList(items)];
}

/** The options as the library takes them. */
export function optionValues(fields: readonly Answered[]): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  for (const field of fields) {
    const { key, option, answer, files } = field;
    const texts = flagTexts(field);
    if (answer === true) values[key] = true;
    else if (isAttachment(answer)) values[key] = answer.json;
    else if (files && texts.length > 0) values[key] = (answer as string[]).map((item) => files.get(item)?.json ?? item);
    else if (texts.length > 0) values[key] = valueFromText(key, option, texts);
  }
  return values;
}
