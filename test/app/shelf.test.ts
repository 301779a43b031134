import { expect, test } from 'vitest';
import { Shelf } from '../../src/app/shelf.js';
import { mmpi2rf } from '../../src/model/built-in.js';

const derived = (seed) => ({
  ...mmpi2rf,
  indices: mmpi2rf.indices.slice(0, 1),
  provenance: [{ action: 'derived', description: '', seed }],
});
const add = (shelf, seed, choices, source = 'cnp.csv') =>
  shelf.add(derived(seed), 'model.json', { job: 'derive', source, choices }, false);

test('names each model by what it is, and two that are alike by the choices that differ', () => {
  const shelf = new Shelf();
  const first = add(shelf, 1, ['Diagnosis: dx']);
  const second = add(shelf, 2, ['Diagnosis: dx', 'Random seed: 2']);
  expect(first.label).toMatch(/^Index of \d+ predictors for Schizophrenia, Bipolar and Depression, from cnp.csv$/);
  expect([second.label, second.file]).toEqual([`${first.label} (Random seed: 2)`, 'model-2.json']);
  expect(add(shelf, 1, ['Diagnosis: dx'])).toBe(first);
});

test('an unsaved model is at risk, unless a later run on the same file replaced it and it is not in use', () => {
  const shelf = new Shelf();
  const [replaced, latest, other] = [add(shelf, 1, []), add(shelf, 2, []), add(shelf, 3, [], 'other.csv')];
  expect(shelf.atRisk([])).toEqual([latest, other]);
  latest.isUnsaved = other.isUnsaved = false;
  expect([shelf.atRisk([]), shelf.atRisk([replaced])]).toEqual([[], [replaced]]);
});
