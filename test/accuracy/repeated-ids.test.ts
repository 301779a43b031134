import { expect, test } from 'vitest';
import {
  fallible,
  latent,
  presentFallible,
  presentLatent,
  presentVerification,
  renderText,
  verification,
} from '../../src/index.js';

const patients = Array.from({ length: 60 }, (_, at) => {
  const result = (errsEvery) => Number(at < 25 !== (at % errsEvery === 0));
  return { id: `P${at}`, a: result(7), b: result(9), c: result(11) };
});
const stated = { referenceSensitivity: 0.9, referenceSpecificity: 0.9, prevalence: 0.4 };
const reports = {
  fallible: (rows) => presentFallible(fallible(rows, { test: 'a', reference: 'b', ...stated })),
  verification: (rows) => presentVerification(verification(rows, { test: 'a', disease: 'b' })),
  latent: (rows) => presentLatent(latent(rows, { tests: ['a', 'b', 'c'], draws: 200 })),
};

test.each(Object.keys(reports))('%s warns of rows that repeat an id', (name) => {
  const textOf = (rows) => renderText(reports[name](rows), 1000);
  expect(textOf([...patients, ...patients.slice(0, 12)])).toContain('12 rows repeat an earlier id');
  expect(textOf(patients)).not.toContain('earlier id');
});

test.each(Object.keys(reports))("%s's manuscript mentions them", (name) => {
  expect(JSON.stringify(reports[name]([...patients, ...patients.slice(0, 12)]))).toContain(
    '12 rows repeated an earlier id',
  );
  expect(JSON.stringify(reports[name](patients))).not.toContain('earlier id');
});
