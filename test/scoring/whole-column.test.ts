import { expect, test } from 'vitest';
import { createScorer, define, score } from '../../src/index.js';
import { lines } from '../support/defined.js';

const modelOf = (text) => define(lines(text), { groups: ['A', 'B'] }).model;
const rowsOf = (...cells) => cells.map((x) => ({ x }));

test('a finding coded 1 and 2 stops the file, though its first 2 comes in a later part', () => {
  const scorer = createScorer(modelOf('x|yes|2'), rowsOf(1, 1));
  scorer.score(rowsOf(1, 1));
  expect(() => scorer.score(rowsOf(2, 2))).toThrow('either could mean yes');
});

test('a percent sign is read only where the model is in percent', () => {
  const found = (text) => score(modelOf(text), rowsOf('35%', 35)).results.map(({ raw, status }) => raw ?? status);
  expect(found('x|> 7|1|0 to 60')).toEqual([expect.stringContaining('takes a plain number'), 1]);
  expect(found('x|> 7%|1|0 to 60')).toEqual([1, 1]);
});
