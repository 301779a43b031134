import { InputError } from '../../core/errors.js';
import { type Message, mention, message } from '../../core/message.js';
import { nameKey, suggestion } from '../../core/names.js';
import { quoted } from '../../core/wording.js';
import type { Beta } from './model/model.js';
import type { Assumptions, Structure } from './model/structure.js';
import type { Settings } from './options.js';
import { parsePrior } from './priors.js';
import type { LatentResult } from './result.js';

type Key = keyof Settings;

function refusal(option: Key, problem: Message): InputError {
  return new InputError(message`${mention(option)} ${problem}`, { option });
}

/** Turns the options' names of tests into indices, and refuses assumptions that contradict each other. */
export function assumptionsOf(tests: readonly string[], options: Settings): Assumptions {
  const placesOf = (option: Key, names: readonly string[] = []): number[] => {
    const places = names.map((name) => {
      const place = tests.findIndex((test) => nameKey(test) === nameKey(name));
      if (place >= 0) return place;
      throw refusal(option, `names ${quoted(name)}, which is not one of the tests. ${suggestion(name, tests)}`);
    });
    const repeated = places.find((place, at) => places.indexOf(place) < at);
    if (repeated !== undefined) throw refusal(option, `names ${quoted(tests[repeated])} twice.`);
    return places;
  };
  const priorsOf = (option: 'sensitivityPrior' | 'specificityPrior'): Map<number, Beta> => {
    const entries = (options[option] ?? []).map((line) => {
      const at = line.lastIndexOf('=');
      if (at < 1) throw refusal(option, `takes a test and its prior, as in "${tests[0]}=about .9, surely above .8".`);
      return { name: line.slice(0, at), prior: parsePrior(line.slice(at + 1), option) };
    });
    const names = entries.map(({ name }) => name);
    return new Map(placesOf(option, names).map((test, at) => [test, entries[at]!.prior]));
  };
  const refuseOverlap = (option: Key, places: Iterable<number>, other: Key, others: number[]): void => {
    const test = [...places].find((place) => others.includes(place));
    if (test !== undefined)
      throw refusal(
        option,
        message`and ${mention(other)} both name ${quoted(tests[test])}. Leave it out of one of them.`,
      );
  };

  const independent = placesOf('independent', options.independent);
  const perfectSpecificity = placesOf('perfectSpecificity', options.perfectSpecificity);
  const paired = placesOf('pairs', options.pairs);
  const specificityPriors = priorsOf('specificityPrior');
  if (paired.length % 2 === 1) throw refusal('pairs', 'takes tests two by two, so it needs an even number of them.');
  refuseOverlap('pairs', paired, 'independent', independent);
  refuseOverlap('specificityPrior', specificityPriors.keys(), 'perfectSpecificity', perfectSpecificity);

  const apart = [...new Set([...perfectSpecificity, ...independent])];
  const candidates = options.reference === undefined ? apart : placesOf('reference', [options.reference]);
  if (options.model === 'gold' && candidates.length !== 1)
    throw refusal(
      'reference',
      message`is needed with ${mention('model', 'gold')}. It names the test to take as perfect.`,
    );
  return {
    independent,
    perfectSpecificity,
    reference: candidates[0],
    pairs: paired.flatMap((test, at): [number, number][] => (at % 2 === 0 ? [[test, paired[at + 1]!]] : [])),
    sensitivityPriors: priorsOf('sensitivityPrior'),
    specificityPriors,
    prevalencePrior:
      options.prevalencePrior === undefined ? undefined : parsePrior(options.prevalencePrior, 'prevalencePrior'),
  };
}

/** The assumptions as a result states them. */
export function namedAssumptions(
  assumptions: Assumptions,
  tests: string[],
  model: Structure,
): LatentResult['assumptions'] {
  const { independent, perfectSpecificity, reference, pairs, prevalencePrior } = assumptions;
  const named = (places: number[]): string[] => places.map((test) => tests[test]!);
  return {
    tests,
    independent: named(independent),
    perfectSpecificity: named(perfectSpecificity),
    reference: model === 'gold' ? tests[reference!]! : null,
    pairs: pairs.map(named),
    priors: [
      ...(['sensitivity', 'specificity'] as const).flatMap((of) =>
        [...assumptions[`${of}Priors`]].map(([test, prior]) => ({ of, test: tests[test]!, ...prior })),
      ),
      ...(prevalencePrior ? [{ of: 'prevalence' as const, test: null, ...prevalencePrior }] : []),
    ],
  };
}
