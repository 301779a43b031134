import * as v from 'valibot';
import { InputError } from '../core/errors.js';
import { nameKey } from '../core/names.js';
import { isCollection } from '../core/shapes.js';
import { quoted } from '../core/wording.js';
import { looseKey } from '../data/match-column.js';
import { type Data, toTable } from '../data/table.js';
import type { Scale, ValidityRule } from './inputs.js';
import { type Draft, draftOfDescription, type InstrumentDescription } from './instruments/description.js';
import { withKey } from './instruments/key.js';
import mmpi2Rf from './instruments/mmpi-2-rf.json';
import { type Norm, normsOf } from './instruments/norms.js';
import { draftOfSheet } from './instruments/sheet.js';
import { answerText, scoredAnswers } from './scale-key.js';

export type { InstrumentDescription };

/** `'mmpi-2-rf'`, a description, or a sheet as `readTable` gives it. */
export type GivenInstrument = string | InstrumentDescription | Data;

export const givenInstrument = v.custom<GivenInstrument>(
  (given) => typeof given === 'string' || (typeof given === 'object' && given !== null),
  'mmpi-2-rf, or the sheet or description of an instrument',
);

export interface Instrument {
  name: string;
  scales: Scale[];
  validity: ValidityRule[];
  /** By the scale's name. No model holds them. */
  norms: Map<string, Norm[]>;
}

const place = { option: 'instrument' };

function draftOf(given: GivenInstrument): Draft {
  if (typeof given !== 'string')
    return isCollection(given) || 'rows' in given ? draftOfSheet(toTable(given as Data)) : draftOfDescription(given);
  if (looseKey(given) === looseKey(mmpi2Rf.name)) return draftOfDescription(mmpi2Rf);
  throw new InputError(
    `There is no instrument ${quoted(given)}. Use mmpi-2-rf, or a sheet or JSON file that describes yours.`,
    place,
  );
}

/** Checks a sheet or a description, or looks up the name of a built-in one. */
export function resolveInstrument(given: GivenInstrument): Instrument {
  try {
    return instrumentOf(draftOf(given));
  } catch (error) {
    // So that a form shows a fault in the sheet at the instrument's field.
    throw error instanceof InputError ? new InputError(error.problem, { ...error.place, ...place }) : error;
  }
}

function instrumentOf(draft: Draft): Instrument {
  const spellings = draft.scales.flatMap(({ scale }) => [
    ...new Set([scale.name, ...(scale.aliases ?? [])].map(looseKey)),
  ]);
  const twice = spellings.find((key, at) => spellings.indexOf(key) < at);
  if (twice !== undefined)
    throw new InputError(`Two of the instrument's scales are spelt ${quoted(twice)}, punctuation apart.`, place);
  const scales: Scale[] = [];
  for (const { scale, lines } of draft.scales) scales.push(withKey(scale, lines, scales));
  checkItems(scales, draft, new Set(spellings));
  const backwards = [...scales, ...draft.validity.map((rule) => ({ ...rule, name: rule.column }))].find(
    ({ range }) => range && range.min > range.max,
  );
  if (backwards) throw new InputError(`The range of ${quoted(backwards.name)} has its min above its max.`, place);
  return {
    name: draft.name,
    scales,
    validity: draft.validity.map((rule) => withScaleKey(rule, scales)),
    norms: new Map(draft.scales.map(({ scale, lines }) => [scale.name, normsOf(lines)])),
  };
}

/** A rule on a scale that has items can be checked from them. */
export function withScaleKey(rule: ValidityRule, scales: readonly Scale[]): ValidityRule {
  const scale = scales.find(({ name, aliases = [] }) =>
    [name, ...aliases].map(looseKey).includes(looseKey(rule.column)),
  );
  if (!scale?.itemKey) return rule;
  const { name, aboveRange: _, ...about } = scale;
  return { ...rule, ...about, column: name };
}

/** A column holds one thing, whichever scale reads it. */
function checkItems(scales: readonly Scale[], draft: Draft, scaleNames: ReadonlySet<string>): void {
  const known = new Map<string, { scale: string; answers: string }>();
  for (const [at, { name, itemKey }] of scales.entries()) {
    const line = draft.scales[at]!.lines.find((own) => own.text('items') !== '')!;
    for (const set of itemKey?.sets ?? []) {
      const answers = JSON.stringify([set.range, scoredAnswers(set).map(answerText).map(nameKey).sort()]);
      for (const item of set.items) {
        if (scaleNames.has(looseKey(item)))
          throw line.refuse(
            'items',
            `${quoted(item)} is the name of a scale. That may stand for its items only if they are listed earlier.`,
          );
        const first = known.get(nameKey(item)) ?? { scale: name, answers };
        if (first.answers !== answers)
          throw line.refuse('answers', `${quoted(item)} has other answers in ${first.scale}. Which are right?`);
        known.set(nameKey(item), first);
      }
    }
  }
}
