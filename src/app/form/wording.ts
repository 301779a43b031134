import { asLabel } from '../../analyses/labels.js';
import { type Message, worded } from '../../core/message.js';
import { markup } from '../../report/markup.js';
import type { JobOffer } from '../jobs.js';
import type { Answered } from './answers.js';

/** A message with each option named by its field's label. */
export function inFormWords(text: Message, { analysis }: JobOffer): string {
  return worded(text, asLabel(analysis));
}

export function optionsNamedIn(text: Message): string[] {
  return typeof text === 'string' ? [] : text.flatMap((part) => (typeof part === 'string' ? [] : [part.option]));
}

/** Escaped HTML in which each field that is named, as `asLabel` does it, is a link to that field. */
export function withFieldLinks(html: string, fields: readonly Answered[]): string {
  const keys = new Map(fields.map(({ key, option }) => [markup`${option.label}`.source, key]));
  return html.replace(/<svg.*?<\/svg>|<[^>]*>|“([^“”<]+)”/gs, (whole, quoted?: string) => {
    const label = quoted && [...keys.keys()].find((known) => quoted === known || quoted.startsWith(`${known}: `));
    return label ? `<a href="#field-${keys.get(label)}">${whole}</a>` : whole;
  });
}
