// Run after any example changes: npx tsx scripts/data/fingerprints.ts
import { readFileSync, writeFileSync } from 'node:fs';
import { fingerprintsOf } from '../../src/model/fingerprints.js';
import { readTable } from '../../src/read/read.js';

const known = [];
for (const name of ['biopsy', 'clinic', 'cohort', 'items', 'markers', 'screening', 'serology']) {
  const { columns, rows } = fingerprintsOf(await readTable(readFileSync(`data/synthetic-${name}.csv`)));
  // Enough that an extract of a hundred rows nearly always holds one.
  known.push(...columns, ...rows.filter((_, at) => at % 20 === 0));
}
writeFileSync('src/model/example-fingerprints.json', `${JSON.stringify(known.join(' '))}\n`);
