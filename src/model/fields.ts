// The values that a model file is made of.
import * as v from 'valibot';

export const name = v.pipe(v.string(), v.nonEmpty());
/** Bounded, so that the products and squares of scoring stay finite. */
export const number = v.pipe(v.number(), v.minValue(-1e100), v.maxValue(1e100));
export const positive = v.pipe(number, v.minValue(1e-100));
export const share = v.pipe(positive, v.maxValue(1 - 1e-12));
export const count = v.pipe(number, v.integer(), v.minValue(0));
export const range = v.strictObject({ min: number, max: number });
