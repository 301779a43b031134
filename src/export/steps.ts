import { chunked } from '../core/collections.js';
import { apply, type Expression, named } from '../model/expression.js';
import type { Case, Step } from './formula.js';
import { namer } from './names.js';

/** Well within Excel's 64 nested functions, and its 8,192 characters to a formula. */
const most = { cases: 40, parts: 100 };

type Rule = Pick<Step, 'otherwise'> & Partial<Omit<Step, 'name'>>;

/** Collects a program's steps, each after those that it uses. */
export class Steps {
  readonly list: Step[] = [];
  readonly name = namer();

  /** Adds a step named for its subject, such as `SvB_raw`, and gives its value. */
  add(subject: string, ending: string, { cases = [], type = 'number', ...rule }: Rule): Expression {
    const rest = cases.slice(most.cases);
    const otherwise =
      rest.length > 0 ? this.add(subject, 'more', { cases: rest, otherwise: rule.otherwise }) : rule.otherwise;
    const name = this.name(subject, ending);
    this.list.push({ ...rule, name, type, cases: cases.slice(0, most.cases), otherwise });
    return named(name);
  }

  /** A sum, in several steps if it is long. `unless` keeps blanks out of them. */
  sum(subject: string, parts: readonly Expression[], unless: Case): Expression {
    if (parts.length <= most.parts) return parts.length === 0 ? 0 : apply('+', ...parts);
    const head = this.add(subject, 'part', { cases: [unless], otherwise: apply('+', ...parts.slice(0, most.parts)) });
    return this.sum(subject, [head, ...parts.slice(most.parts)], unless);
  }
}

/** Cases that give `then` where any of the conditions holds. */
export function whereAny(conditions: readonly Expression[], then: Expression): Case[] {
  return chunked(conditions, most.cases).map((some) => [apply('or', ...some), then]);
}
