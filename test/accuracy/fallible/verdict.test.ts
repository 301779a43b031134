import { expect, test } from 'vitest';
import { cautions } from '../../../src/analyses/fallible/verdict.js';
import { fallible } from '../../../src/index.js';

function cautionsFor([bothPositive, onlyTestPositive, onlyReferencePositive, bothNegative]) {
  const counts = { bothPositive, onlyTestPositive, onlyReferencePositive, bothNegative };
  const reference = { referenceSensitivity: 0.9, referenceSpecificity: 0.9, sampling: 'consecutive' };
  return cautions(fallible(undefined, { ...counts, ...reference })).map(({ text }) => text);
}

test('a mixed-group figure above its own bound is flagged, whichever measure it is', () => {
  expect(cautionsFor([95, 30, 5, 170])[0]).toMatch(
    /sensitivity of 1.18, outside 0 to 1.*specificity of .90, outside its bounds/,
  );
  expect(cautionsFor([170, 5, 30, 95])[0]).toMatch(
    /sensitivity of .90, outside its bounds.*specificity of 1.18, outside 0 to 1/,
  );
  expect(cautionsFor([70, 60, 30, 140])).toEqual([]);
});
