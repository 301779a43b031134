import { crssLabel } from '../../crss/labels.js';
import { type Field, numberField } from '../../report/table.js';
import type { CutCheck, IndexValidation } from '../../validate/result.js';

/** A cut as a lookup table names it: by its CRSS, or else by its raw score. */
export function cutField({ hasCrss, letters }: IndexValidation): Field<Pick<CutCheck, 'raw' | 'crss'>> {
  return numberField('Cut', ({ crss, raw }) => crss ?? raw, hasCrss ? (crss) => crssLabel(crss, letters) : String);
}
