import { type Markup, markup } from '../report/markup.js';

/** A column's name, which a narrow screen may break after an underscore. */
export function breakable(name: string): Markup {
  return markup`${name.split(/(?<=_)/).map((part, at) => (at === 0 ? part : markup`<wbr>${part}`))}`;
}
