import type { Table } from '../data/table.js';
import examples from './example-fingerprints.json';
import { fingerprintsOf } from './fingerprints.js';
import type { Notice } from './notices.js';

/** The whole name, as a real file may well be called `synthetic-opioids.csv`. */
const exampleFile = /(^|[\\/])synthetic-(biopsy|clinic|cohort|items|markers|patients|screening|serology)\.\w+$/i;

/** Room for every example at once. A larger file is not worth the time. */
const mostCells = 500_000;

function holdsExample(table: Table): boolean {
  if (table.rows.length * table.columns.length > mostCells) return false;
  const known = new Set(examples.split(' '));
  const { columns, rows } = fingerprintsOf(table);
  return [...columns, ...rows].some((fingerprint) => known.has(fingerprint));
}

/** The notice for a model that is made from one of diffdx's own example files, by its name or its values. */
export function syntheticNotices(table: Table): Notice[] {
  return exampleFile.test(table.source ?? '') || holdsExample(table) ? [{ kind: 'synthetic' }] : [];
}
