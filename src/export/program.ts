// A model's scoring as steps that any dialect can print.
import { InputError } from '../core/errors.js';
import { quoted } from '../core/wording.js';
import { differentialNotices, differentialScope, groupNames, hasDifferential } from '../model/differential.js';
import { noticeTexts } from '../model/notices.js';
import { likelihoodOf } from '../model/parts.js';
import { publishedRiskNote } from '../model/published-risk.js';
import type { Model } from '../model/schema.js';
import { isFinding, oneAndTwoProblem } from '../scoring/one-and-two.js';
import { addCheck, addCoding, addValidity, type Entry } from './checks.js';
import { addDifferential } from './differential-steps.js';
import { entriesOf, type Rate, type Source, scaleScoreNotes } from './entries.js';
import type { Step } from './formula.js';
import { addIndex } from './index-steps.js';
import { keysFor } from './names.js';
import { Steps } from './steps.js';

export interface Program {
  model: Model;
  entries: Entry[];
  rates: Rate[];
  steps: Step[];
  /** What every export must say. */
  notes: string[];
}

/** `marksColumns` is for a dialect that sees whole columns, but cannot stop as `score` does. */
export function programOf({ model, rates: stated }: Source, { marksColumns = false } = {}): Program {
  const steps = new Steps();
  const { validity, inputs } = entriesOf(model, model.indices);
  const expected = [...validity, ...inputs];
  const keys = keysFor(
    expected.map(({ name }) => name),
    steps.name,
  );
  const entries = expected.map((entry): Entry => {
    const key = keys.get(entry.name)!;
    const miscoded = marksColumns && isFinding(entry) ? steps.name(key, 'miscoded') : undefined;
    return { ...entry, key, value: steps.name(key, 'value'), miscoded };
  });
  const byName = new Map(entries.map((entry) => [entry.name, entry]));
  const isRanked = hasDifferential(model);
  const rates = model.groups
    .filter(
      ({ name }) => isRanked || model.indices.some(({ target, contrast }) => name === target || name === contrast),
    )
    .map(({ name: group }) => ({ group, name: steps.name(group, 'rate'), stated: new Map(stated).get(group) }));

  const ruleChecks = model.validity.map((rule) => {
    const entry = byName.get(rule.column)!;
    if (entry.levels)
      throw new InputError(
        `${quoted(entry.name)} is both a text input and a validity scale, which a formula cannot read.`,
      );
    return addCheck(steps, entry, rule);
  });
  const protocol = [...addCoding(steps, entries), ...(ruleChecks.length > 0 ? [addValidity(steps, ruleChecks)] : [])];
  const checked = new Map(
    entries.slice(validity.length).map((entry) => [entry.name, { ...entry, check: addCheck(steps, entry) }]),
  );
  const known = { protocol, inputs: checked, rates };
  const logRatios = new Map(model.indices.map((index) => [index, addIndex(steps, model, index, known)]));
  if (isRanked) addDifferential(steps, model, logRatios, known);
  const codingNotes = entries.some(({ miscoded }) => miscoded)
    ? [`No row is scored if a yes/no column ${oneAndTwoProblem}`]
    : [];
  return { model, entries, rates, steps: steps.list, notes: [...notesOf(model), ...codingNotes] };
}

function notesOf(model: Model): string[] {
  const { indices, validity } = model;
  return [
    ...noticeTexts(model),
    ...scaleScoreNotes(model),
    ...(hasDifferential(model) ? [differentialNote(model)] : []),
    ...indices.map((index) => {
      const { name, target, contrast, standard } = index;
      const likelihood = likelihoodOf(index);
      return [
        standard
          ? `${name} tells ${target} (CRSS above 0) from ${contrast} (below 0).`
          : `${name} tells ${target} (high scores) from ${contrast} (low ones).`,
        ...(index.publishedRisk ? [publishedRiskNote(target, index.publishedRisk.source)] : []),
        ...(likelihood.kind === 'none' ? [`It has no probability, as ${likelihood.reason}.`] : []),
        ...noticeTexts(index),
      ].join(' ');
    }),
    `${indices.some(({ standard }) => standard) ? "On the CRSS, 0 is midway between the two groups and 10 is a group's average. " : ''}A probability needs the local base rates of both groups, as two counts or as two shares below 1.`,
    `An empty or impossible input gives no score.${validity.length > 0 ? ' Nor does an invalid protocol; a validity scale that is left empty is not checked.' : ''}`,
  ];
}

function differentialNote(model: Model): string {
  return [
    'The differential ranks all the diagnoses, and needs every input. It gives probabilities where each diagnosis has a base rate; a rate of 0 sets one aside.',
    differentialScope,
    ...differentialNotices(model, groupNames(model)),
  ].join(' ');
}
