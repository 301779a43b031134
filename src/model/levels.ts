// How the values of a text input may be written. The scorer and every export read them from here.
import type { Input } from './inputs.js';

/** The levels of an input that is marked `yesNo`. */
export const yesNoLevels = ['yes', 'no'];

const yesNoSpellings = [
  ['yes', 'y', '1', '1.0', 'true', 'present', 'positive', 'checked'],
  ['no', 'n', '0', '0.0', 'false', 'absent', 'negative', 'unchecked'],
];

type Levelled = Pick<Input, 'levels' | 'yesNo'>;

/** For each level, all that stands for it, in any letter case. */
export function levelSpellings({ levels = [], yesNo }: Levelled): string[][] {
  return yesNo ? yesNoSpellings : levels.map((level) => [level]);
}

/** Each level's code in a form. Records that are imported into one have 1 for yes and 0 for no. */
export function levelCodes({ levels = [], yesNo }: Levelled): number[] {
  return yesNo ? [1, 0] : levels.map((_, at) => at + 1);
}
