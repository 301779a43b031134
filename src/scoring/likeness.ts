// How like the model's groups a patient is. The scorer compiles these expressions, and the exports print them.
import { listed } from '../core/wording.js';
import { apply, argument, compile, type Expression } from '../model/expression.js';
import { inputNames } from '../model/parts.js';
import type { Index, Input, Model } from '../model/schema.js';
import { mean } from '../numeric/summary.js';
import { type Fault, valueFree } from './checks.js';
import { isOutside, mistakeCheck } from './mistaken-rows.js';

/** One input's part in the comparison. */
export interface Yardstick {
  input: Input;
  /** For each group, the squared distance from its mean, in SDs. */
  squares(value: Expression): Expression[];
  isOutside(value: Expression): Expression;
}

/** A small cohort's span leaves out many of its own patients, so a value within this many SDs of a group is not outside it. */
const ordinarySds = 2.5;

/** One for each input that has a summary of all these groups. */
export function yardsticks(inputs: readonly Input[], groups: readonly string[]): Yardstick[] {
  return inputs.flatMap((input) => {
    const { observed, groups: all = [] } = input;
    const own = groups.flatMap((name) => all.find(({ group }) => group === name) ?? []);
    if (!observed || own.length < groups.length) return [];
    const centre = mean(all.map((group) => group.mean));
    const total = mean(all.map((group) => group.sd ** 2 + (group.mean - centre) ** 2));
    if (!(total > 0)) return [];
    // A sign that no patient of a group showed has an SD of 0, so each group borrows a little of the cohort's variance.
    const sds = own.map(({ sd }) => Number(Math.sqrt(0.9 * sd ** 2 + 0.1 * total).toPrecision(4)));
    const ends = own.flatMap((group, at) =>
      [-1, 1].map((side) => Number((group.mean + side * ordinarySds * sds[at]!).toPrecision(8))),
    );
    const ordinary = { min: Math.min(observed.min, ...ends), max: Math.max(observed.max, ...ends) };
    return {
      input,
      squares: (value: Expression) =>
        own.map((group, at) => {
          const z = apply('/', apply('-', value, group.mean), sds[at]!);
          return apply('*', z, z);
        }),
      isOutside: (value: Expression) => isOutside(value, { observed: ordinary }),
    };
  });
}

/** A patient is far outside the cohort with this many inputs outside its span, and a distance above this. */
export function farLimits(inputs: number, atypicalAbove: number): { outside: number; distance: number } {
  return { outside: Math.max(2, Math.ceil(inputs / 3)), distance: 1.75 * atypicalAbove };
}

/** A row's values, one for each input: NaN where it is empty. */
type Values = readonly (number | Fault)[];

export interface Distance {
  /** The mean squared distance in SDs from the nearest group, over the inputs that have a value. */
  distance: number;
  measured: number;
  /** The inputs whose values lie outside the cohort's span. */
  outside: string[];
}

/** Gives the function that measures a row on those of `inputs` that are `used`. It is null with under half of them. */
export function distanceMeter(
  inputs: readonly Input[],
  groups: readonly string[],
  used: ReadonlySet<string>,
): (values: Values) => Distance | null {
  const parts = yardsticks(
    inputs.filter(({ name }) => used.has(name)),
    groups,
  ).map(({ input, squares, isOutside }) => ({
    name: input.name,
    at: inputs.indexOf(input),
    squares: squares(argument).map(compile),
    isOutside: compile(isOutside(argument)),
  }));
  if (parts.length === 0) return () => null;
  const sums = new Float64Array(groups.length);
  return (values) => {
    sums.fill(0);
    const outside: string[] = [];
    let measured = 0;
    for (const { name, at, squares, isOutside } of parts) {
      const value = values[at];
      if (typeof value !== 'number' || Number.isNaN(value)) continue;
      measured++;
      for (let group = 0; group < sums.length; group++) sums[group]! += squares[group]!(value);
      if (isOutside(value)) outside.push(name);
    }
    return 2 * measured < parts.length ? null : { distance: Math.min(...sums) / measured, measured, outside };
  };
}

export interface Likeness {
  /** Whether the patient is unlike each of the groups. False is no sign that the patient has one of the diagnoses. */
  atypical: boolean;
  /** Where the values together lie too far outside the cohort to be scored. */
  fault: Fault | undefined;
}

/**
 * Gives the function that compares a row with an index's two groups on its inputs or, without an index, with all the
 * model's groups on all its inputs. It is null where the model has no summary, or the row too few values, and the row
 * shows no mistake of entry.
 *
 * @param inputs Those of the `ProtocolReader` whose `values` will be passed.
 * @param groups Only these of its groups.
 */
export function likenessCheck(
  subject: Index | Model,
  inputs: readonly Input[],
  groups?: readonly string[],
): (values: Values) => Likeness | null {
  const { atypicalAbove } = subject;
  const mistakeIn = 'indices' in subject ? undefined : mistakeCheck([subject], inputs);
  const [all, used] = comparedOn(subject);
  const measure = distanceMeter(inputs, groups ? all.filter((group) => groups.includes(group)) : all, used);
  return (values) => {
    const [found, mistake] = [measure(values), mistakeIn?.(values)];
    if (!found || atypicalAbove === undefined) return mistake ? { atypical: true, fault: mistake } : null;
    const { distance, measured, outside } = found;
    const far = farLimits(measured, atypicalAbove);
    const isFar = outside.length >= far.outside && distance > far.distance;
    return { atypical: distance > atypicalAbove, fault: isFar ? farFault(outside, inputs, values) : mistake };
  };
}

/** The groups and inputs on which an index, or a whole model, compares a patient. */
export function comparedOn(subject: Index | Model): [groups: string[], inputs: Set<string>] {
  if (!('indices' in subject)) return [[subject.target, subject.contrast], inputNames([subject])];
  const paired = subject.indices.flatMap(({ target, contrast }) => [target, contrast]);
  return [[...new Set(paired)], inputNames(subject.indices)];
}

function farFault(outside: string[], inputs: readonly Input[], values: Values): Fault {
  const found = outside.map((name) => values[inputs.findIndex((input) => input.name === name)] as number);
  const cause = found.every((value) => value === 0)
    ? 'They are all 0: leave a missing value empty.'
    : found.every((value) => Math.abs(value) < 4)
      ? "They may be z-scores: enter them in the cohort's units."
      : 'Check their units, and that each is in its own column.';
  return {
    kind: 'out of range',
    ...valueFree(`${listed(outside, 6)} are together far outside the cohort's values. ${cause}`),
  };
}

export const unlikeAllText =
  'These values are unlike those of any of these groups in the cohort. Check them, and consider another diagnosis.';

export function atypicalText({ target, contrast }: Pick<Index, 'target' | 'contrast'>): string {
  return `These values are unlike those of either ${target} or ${contrast} in the cohort. Check them, and consider another diagnosis.`;
}
