import { expect, test } from 'vitest';
import { keysFor, namer } from '../../src/export/names.js';

test("no name is one of REDCap's reserved words, in any case", () => {
  const words = 'class Action focus TARGET case new return submit instance event_id switch document'.split(' ');
  expect([...keysFor(words, namer()).values()]).toEqual(words.map((word) => `v_${word}`));
  expect(namer()('classes')).toBe('classes');
});
