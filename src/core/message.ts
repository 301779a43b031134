// Text that names an option. Each front end words the option in its own way: a flag, a field's label or a key.

/** An option's value as the library takes it. */
export type OptionValue =
  string | number | boolean | readonly (string | number)[] | Readonly<Record<string, string | number>>;

/** An option, by its key in the library, and perhaps the value to give it. */
export interface Mention {
  option: string;
  value?: OptionValue;
  /** The words that a front end has chosen for it. */
  words?: string;
}

/** Plain text, or a run of text and the options that it names. It is plain data, so it can cross threads. */
export type Message = string | readonly (string | Mention)[];

/** How a front end names an option. */
export type Wording = (mention: Mention) => string;

export function mention(option: string, value?: OptionValue): Message {
  return [value === undefined ? { option } : { option, value }];
}

/** A template that may hold other messages: message`Add ${mention('na', [999])}.` */
export function message(texts: TemplateStringsArray, ...parts: (Message | number)[]): Message {
  return joinMessages(
    texts.flatMap((text, at) => [text, typeof parts[at] === 'number' ? String(parts[at]) : parts[at]]),
    '',
  );
}

/** Joins those that are there. The result is a plain string unless it names an option. */
export function joinMessages(messages: readonly (Message | false | null | undefined)[], separator = ' '): Message {
  const parts = messages.filter(Boolean).flatMap((one, at) => (at > 0 ? [separator, one] : [one]));
  const flat = (parts as Message[]).flat();
  return flat.every((part) => typeof part === 'string') ? flat.join('') : flat;
}

export function worded(text: Message, wording: Wording = asKey): string {
  return typeof text === 'string'
    ? text
    : text.map((part) => (typeof part === 'string' ? part : (part.words ?? wording(part)))).join('');
}

/** The library's wording: `na: [999]`. */
function asKey({ option, value }: Mention): string {
  return `\`${option}${value === undefined ? '' : `: ${JSON.stringify(value)}`}\``;
}
