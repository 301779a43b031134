// The JSON is written by scripts/mmpi-2-rf/write.ts.
import published from './mmpi-2-rf.json';
import type { Model } from './schema.js';

/**
 * Menton's SvB, SvD and BvD for the MMPI-2-RF (doi:10.1177/1073191120978797). They take raw scores, and validity scales
 * as T scores. Their author calls them experimental.
 *
 * @example
 * score(mmpi2rf, [{ RC6: 6, SFD: 0, ACT: 4 }], { index: 'SvB' });
 */
export const mmpi2rf: Model = published as Model;

export const isBuiltInName = (name: string): boolean => /^mmpi-?2-?rf$/i.test(name);
