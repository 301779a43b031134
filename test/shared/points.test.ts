import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { fitLogistic } from '../../src/numeric/logistic.js';
import { softplus } from '../../src/numeric/logit.js';
import { bandOf } from '../../src/points/problem.js';
import { cardSearch } from '../../src/points/search.js';
import { sharedJson, sharedPath } from '../support/shared.js';

test.each(sharedJson('reference/benchmark.json').optima)(
  "without shrinkage, $predictors lines on $file fit no worse than FasterRisk's",
  ({ file, diagnosis, exclude, predictors, logLoss }) => {
    const rows = Papa.parse(readFileSync(sharedPath(`data/${file}`), 'utf8'), {
      header: true,
      skipEmptyLines: true,
    }).data;
    const measures = Object.keys(rows[0])
      .filter((name) => name !== diagnosis && !exclude.includes(name))
      .map((name) => ({ name, values: Float64Array.from(rows, (row) => Number(row[name])) }));
    const outcome = Uint8Array.from(rows, (row) => Number(row[diagnosis]));
    const limits = { maxLines: predictors, maxPoints: 5, bands: 2, shrinkage: false };
    const { lines } = cardSearch({ measures, outcome }, limits).cards().at(-1);

    const totals = rows.map((_, row) =>
      lines.reduce((sum, { measure, cuts, points }) => sum + points[bandOf(measures[measure].values[row], cuts)], 0),
    );
    const [intercept, slope] = fitLogistic({ columns: [totals], outcome }).coefficients;
    const loss = totals.reduce(
      (sum, total, row) => sum + softplus((1 - 2 * outcome[row]) * (intercept + slope * total)),
      0,
    );
    expect(lines.length).toBeLessThanOrEqual(predictors);
    // The reference is rounded to two decimals.
    expect(Number(loss.toFixed(2))).toBeLessThanOrEqual(logLoss);
  },
);
