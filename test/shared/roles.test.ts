import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { settleOptions } from '../../src/core/options.js';
import { inspect } from '../../src/index.js';
import { prepareCohort } from '../../src/indices/cohort/cohort.js';
import { deriveOptions } from '../../src/indices/options.js';
import { sharedJson, sharedPath, sharedTable } from '../support/shared.js';

test.each(readdirSync(sharedPath('data')).filter((name) => name.endsWith('.csv')))(
  '%s raises no question',
  async (name) => {
    const { columns } = inspect(await sharedTable(`data/${name}`));
    expect(columns.filter(({ problem, rival }) => problem || rival)).toEqual([]);
  },
);

test("the benchmark's cohorts raise no question, in any training split", async () => {
  const { pairs } = sharedJson('reference/benchmark.json');
  for (const { file: name, diagnosis, groups, predictors } of pairs) {
    const table = await sharedTable(`data/${name}`);
    for (const rows of [table.rows, ...[0, 1, 2, 3, 4].map((fold) => table.rows.filter((_, at) => at % 5 !== fold))]) {
      const settings = settleOptions(deriveOptions, { diagnosis, groups: groups.map(String), predictors });
      const { patients } = prepareCohort({ ...table, rows }, settings);
      expect(new Set(patients).size).toBe(rows.length);
    }
  }
}, 120_000);
