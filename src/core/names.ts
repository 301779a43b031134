import leven from 'leven';
import { listed, quoted } from './wording.js';

/** Left by fixed-width exports and by copying from web pages. */
const invisible = /[\0\u00AD\u200B\uFEFF]/g;

/** Two names with one key are the same name: letter case, spacing and Unicode form do not count. */
export function nameKey(name: string): string {
  return name.replace(invisible, '').normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();
}

/** Orders text the same way in every locale. */
export function byCodePoint(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/** Puts q2 before q10. */
export function naturalOrder(a: string, b: string): number {
  const padded = (name: string): string => nameKey(name).replace(/\d+/g, (digits) => digits.padStart(12, '0'));
  return byCodePoint(padded(a), padded(b));
}

/** The candidate that a name is probably a slip for, or the start of. */
export function nearestName(name: string, candidates: readonly string[]): string | undefined {
  const bare = (text: string): string => nameKey(text).replace(/[^\p{L}\d]/gu, '');
  const lettersOf = (text: string): string => [...new Set(text)].sort().join();
  const key = bare(name);
  let nearest: string | undefined;
  let least = Infinity;
  for (const candidate of key ? candidates : []) {
    const other = bare(candidate);
    const isStart = key.length > 2 && other.startsWith(key) && !/^\d\d/.test(other.slice(key.length - 1));
    // RC1 is no slip for RC6, nor "id" for EID: in a short name, letters may only be swapped or doubled.
    const shorter = Math.min(key.length, other.length);
    const isShuffled = key[0] === other[0] && lettersOf(key) === lettersOf(other);
    const allowed =
      key.replace(/\D/g, '') === other.replace(/\D/g, '')
        ? isShuffled
          ? 2
          : shorter < 4
            ? 0
            : Math.floor(key.length / 3)
        : 0;
    const distance = leven(key, other);
    const edits = Math.min(distance <= allowed ? distance : Infinity, isStart ? 1.5 : Infinity);
    if (edits < least) [nearest, least] = [candidate, edits];
  }
  return nearest;
}

/** The sentence that follows "there is no such name": the nearest candidate, or else all of them. */
export function suggestion(name: string, candidates: readonly string[]): string {
  const nearest = nearestName(name, candidates);
  return nearest === undefined
    ? `Choose from ${listed(candidates.map(quoted), 12, 'or')}.`
    : `Did you mean ${quoted(nearest)}?`;
}
