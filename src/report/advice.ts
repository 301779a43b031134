import type { Message } from '../core/message.js';

const option = '\0';

/** The text without its advice on options, which is no use to a paper's reader. A fact before a colon stays. */
export function withoutAdvice(text: Message): string {
  if (typeof text === 'string') return text;
  const marked = text.map((part) => (typeof part === 'string' ? part.replaceAll(option, '') : option)).join('');
  return marked
    .split(/(?<=\.) (?=[\p{Lu}\0"])/u)
    .flatMap((sentence) => {
      if (!sentence.includes(option)) return sentence;
      const colon = sentence.lastIndexOf(': ', sentence.indexOf(option));
      return colon < 0 ? [] : `${sentence.slice(0, colon)}.`;
    })
    .join(' ');
}
