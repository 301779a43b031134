import * as v from 'valibot';
import { InputError } from '../core/errors.js';
import { quoted } from '../core/wording.js';
import { looseKey } from '../data/match-column.js';
import { type Scale, scaleSchema, type ValidityRule, validityRuleSchema } from './inputs.js';
import mmpi2Rf from './instruments/mmpi-2-rf.json';

const instrumentSchema = v.strictObject({
  name: v.string(),
  /** What holds for every scale that does not say otherwise. */
  allScales: v.optional(v.pick(scaleSchema, ['unit', 'range', 'aboveRange', 'whole'])),
  scales: v.pipe(v.array(scaleSchema), v.nonEmpty()),
  validity: v.optional(v.array(validityRuleSchema), []),
});

/** An instrument as a user describes it. */
export type InstrumentDescription = v.InferInput<typeof instrumentSchema>;

export interface Instrument {
  name: string;
  scales: Scale[];
  validity: ValidityRule[];
}

/** Checks a description, or looks up the name of a built-in one. */
export function resolveInstrument(given: string | InstrumentDescription): Instrument {
  const place = { option: 'instrument' };
  if (typeof given === 'string' && looseKey(given) !== looseKey(mmpi2Rf.name)) {
    throw new InputError(
      `There is no instrument ${quoted(given)}. Use mmpi-2-rf, or a JSON file that describes yours.`,
      place,
    );
  }
  const result = v.safeParse(instrumentSchema, typeof given === 'string' ? mmpi2Rf : given, { abortEarly: true });
  if (!result.success) {
    const [issue] = result.issues;
    throw new InputError(
      `The instrument's description is wrong at ${v.getDotPath(issue) ?? 'its start'}. ${issue.message}.`,
      place,
    );
  }
  const { name, allScales, scales, validity } = result.output;
  const spellings = scales.flatMap((scale) => [...new Set([scale.name, ...(scale.aliases ?? [])].map(looseKey))]);
  const twice = spellings.find((key, at) => spellings.indexOf(key) < at);
  if (twice !== undefined)
    throw new InputError(`Two of the instrument's scales are spelt ${quoted(twice)}, punctuation apart.`, place);
  const described = scales.map((scale) => ({ ...scale, ...allScales, ...scale }));
  const backwards = [...described, ...validity.map((rule) => ({ ...rule, name: rule.column }))].find(
    ({ range }) => range && range.min > range.max,
  );
  if (backwards) throw new InputError(`The range of ${quoted(backwards.name)} has its min above its max.`, place);
  return { name, scales: described, validity };
}
