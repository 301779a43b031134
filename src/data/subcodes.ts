import { nameKey } from '../core/names.js';

/** F20.3 and F203 are kinds of F20, and 295.30 of 295. Stage 10 is no kind of stage 1. */
export function isSubcode(label: string, code: string): boolean {
  const [name, key] = [nameKey(label), nameKey(code)];
  const ending = /^[a-z]\d\d$/.test(key) ? /^\.?\d{1,2}$/ : /^\.\d+$/;
  return isDiagnosticCode(key) && name.startsWith(key) && ending.test(name.slice(key.length));
}

/** Spelled as the ICD and the DSM spell their categories. */
export function isDiagnosticCode(label: string): boolean {
  return /^([a-z]\d\d|\d{3}|\d[a-z]\d\d)$/.test(nameKey(label));
}
