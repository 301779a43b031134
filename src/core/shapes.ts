// Checks of what a JavaScript caller passes, where no compiler has checked it.
import { InputError } from './errors.js';

/** Any iterable but a string, whose letters are never what was meant. */
export function isCollection(value: unknown): value is Iterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.iterator in value;
}

/** Refuses a value that is not the output of the function `maker`, as judged by some keys that it always has. */
export function requireOutputOf<Output>(maker: string, value: Output, keys: readonly (keyof Output)[]): void {
  const lacking = keys.find((key) => value?.[key] === undefined);
  if (lacking !== undefined)
    throw new InputError(`Pass what ${maker} returns. The value given has no \`${String(lacking)}\`.`);
}
