import { describe, expect, test } from 'vitest';
import * as library from '../src/index.js';

const { InputError, mmpi2rf, ...functions } = library;
const rows = Array.from({ length: 200 }, (_, at) => ({
  group: at % 2 ? 'A' : 'B',
  x: (at % 7) + 2 * (at % 2),
  a: at % 2,
  b: Number(at % 2 === 1 && at % 5 > 0),
  c: Number(at % 2 === 1 || at % 7 === 0),
}));
const bytes = new TextEncoder().encode('a,b\n1,2\n');
const table = await library.readTable(new TextEncoder().encode('x\n3\n'));
const scores = { positives: [10, 2, 3], negatives: [1, 9, 2.5] };
const problem = { columns: [Float64Array.from(rows, ({ x }) => x)], outcome: Uint8Array.from(rows, ({ a }) => a) };
const deriving = { diagnosis: 'group', groups: ['A', 'B'], predictors: ['x'], repeats: 1, resamples: 200 };
const derived = library.derive(rows, deriving);
const { model } = derived;
const scored = library.score(model, table);
const report = { title: 'Title', blocks: [] };

const wrong = [Number.NaN, true, 'nonsense', [null], { nonsense: 1 }, () => 1];
/** A sound value for an argument, and the values that must be refused in its place. */
const needed = (sound) => ({ sound, refused: [...wrong, -1, undefined, null] });
const optional = (sound) => ({ sound, refused: [...wrong, -1] });
const fileName = { sound: 'file.csv', refused: [1, {}] };

const calls = {
  auc: [needed(scores)],
  aucInterval: [needed(scores), needed({ random: library.randomStream(1), resamples: 200 })],
  createScorer: [needed(model), needed(table), optional()],
  cvLasso: [needed(problem)],
  delongInterval: [needed(scores), optional()],
  define: [needed([{ predictor: 'x', points: 1.5 }]), needed({ groups: ['A', 'B'] })],
  presentDefine: [needed()],
  derive: [needed(rows), needed(deriving), optional()],
  exportModel: [needed(model), needed('r'), optional()],
  fallible: [
    needed(rows),
    needed({ test: 'a', reference: 'b', prevalence: 0.5, referenceSensitivity: 0.8, referenceSpecificity: 0.95 }),
  ],
  inspect: [needed(rows)],
  interpret: [needed(scored.results[0]), needed(scored.indices[0])],
  lassoAt: [needed(problem), needed(0.1)],
  lassoPath: [
    { sound: problem, refused: [...needed().refused, { ...problem, columns: [rows.map(({ x }) => x || null)] }] },
  ],
  latent: [needed(rows), optional({ tests: ['a', 'b', 'c'] }), optional()],
  pairedDelong: [needed(scores), needed(scores), optional()],
  parseModel: [needed(model)],
  planAccuracy: [needed()],
  planDerive: [needed()],
  planValidate: [needed()],
  presentPlan: [needed()],
  presentDerive: [needed(derived)],
  presentFallible: [needed()],
  presentLatent: [needed()],
  presentRoc: [needed()],
  presentScore: [needed(scored), optional()],
  presentTable: [needed()],
  presentValidate: [needed()],
  presentVerification: [needed()],
  randomStream: [{ sound: 1, refused: [...wrong, undefined, null] }],
  readTable: [needed(bytes), fileName, optional(), optional()],
  readTableParts: [needed([bytes]), fileName, optional()],
  renderHtml: [needed(report)],
  renderText: [needed(report), optional()],
  roc: [needed(rows), needed({ outcome: 'a', markers: ['x'], resamples: 200 }), optional()],
  rocCurve: [needed(scores)],
  scales: [needed([{ scale: 'Sum', items: 'a, b, c', answers: '0-1' }]), needed(rows), optional()],
  presentScales: [needed()],
  score: [needed(model), needed(rows), optional()],
  simulateFallible: [optional()],
  simulateLatent: [optional()],
  simulateVerification: [optional()],
  table: [needed(mmpi2rf), optional()],
  validate: [needed(model), needed(rows), needed({ diagnosis: 'group', resamples: 200 }), optional()],
  verification: [needed(rows), needed({ test: 'b', disease: 'a', resamples: 200 })],
};

async function outcomeOf(name, given) {
  try {
    const value = await functions[name](...given);
    if (name === 'readTableParts') await value.next();
    return 'accepted';
  } catch (error) {
    return error instanceof InputError ? 'refused' : String(error);
  }
}

describe('the library', () => {
  test('has no function that is not tried here', () => {
    expect(Object.keys(calls).sort()).toEqual(Object.keys(functions).sort());
  });

  test.each(Object.entries(calls))('%s refuses each wrong argument with an InputError', async (name, parameters) => {
    const sound = parameters.map(({ sound }) => sound);
    // Otherwise a refusal could be for another argument than the wrong one.
    if (sound.length > 1) expect(await outcomeOf(name, sound)).toBe('accepted');
    const faults = [];
    for (const [at, { refused }] of parameters.entries()) {
      for (const value of refused) {
        const outcome = await outcomeOf(name, sound.with(at, value));
        if (outcome !== 'refused') faults.push(`argument ${at + 1} as ${JSON.stringify(value)}: ${outcome}`);
      }
    }
    expect(faults).toEqual([]);
  });
});
