import type { Notice } from './notices.js';

/** The whole name, as a real file may well be called `synthetic-opioids.csv`. */
const exampleFile = /(^|[\\/])synthetic-(biopsy|clinic|cohort|markers|patients|screening|serology)\.\w+$/i;

/** The notice for a model that is made from one of diffdx's own example files. */
export function syntheticNotices(source: string | undefined): Notice[] {
  return source !== undefined && exampleFile.test(source) ? [{ kind: 'synthetic' }] : [];
}
