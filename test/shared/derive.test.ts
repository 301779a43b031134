import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diffdxJson, scratchFolder } from '../support/cli.js';
import { nonFinite } from '../support/finite.js';
import { sharedPath } from '../support/shared.js';

const folder = scratchFolder();
/** Real patients whom a short index cannot tell from a mistake of entry: T scores of -1 and 3, and ten signs all absent. */
const refused = {
  neurocog: [{ row: 8, count: 2, status: expect.stringContaining('z-scores') }],
  dermatology: [{ row: 80, count: 1, status: expect.stringContaining('are all 0') }],
};

test.each([
  ['cnp_scales', 'diagnosis', 6, 272],
  ['cnp_items', 'diagnosis', 6, 272],
  ['neurocog', 'Dx', 3, 242],
  ['dermatology', 'diagnosis', 15, 366],
  ['wdbc', 'Diagnosis', 1, 569],
])('%s derives with default options, and its model scores it and prints tables', (name, diagnosis, pairs, rows) => {
  const [file, out] = [sharedPath(`data/${name}.csv`), join(folder, name)];
  const { indices, skipped, flow } = diffdxJson(['derive', file, '--diagnosis', diagnosis, '--out', out]);
  expect([indices.length + skipped.length, flow.analysed]).toEqual([pairs, rows]);
  expect(indices.filter(({ converged, auc }) => !converged || auc.lower >= auc.upper)).toEqual([]);
  expect(indices.flatMap(({ weights }) => Object.keys(weights))).not.toContain('ID');
  expect(nonFinite(readFileSync(join(out, 'report.html'), 'utf8'))).toEqual([]);

  const { results, counts } = diffdxJson(['score', join(out, 'model.json'), file]);
  expect(results).toHaveLength(rows * indices.length);
  expect(counts.unscored.filter(({ kind }) => kind !== 'incomplete')).toMatchObject(refused[name] ?? []);

  const tables = diffdxJson(['table', join(out, 'model.json')]).tables.filter(({ kind }) => kind === 'index');
  expect(tables).toHaveLength(indices.length);
  for (const table of tables) {
    const probabilities = table.rows.map(({ probability }) => probability);
    expect(probabilities).toEqual(probabilities.toSorted((a, b) => b - a));
  }
});
