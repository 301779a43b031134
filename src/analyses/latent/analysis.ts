import { latentJob } from '../../accuracy/latent/latent.js';
import { latentOptions } from '../../accuracy/latent/options.js';
import type { LatentResult, Trace } from '../../accuracy/latent/result.js';
import { csvLine, markedForExcel } from '../../report/csv.js';
import type { Analysis } from '../analysis.js';
import { presentLatent } from './present.js';

/** One row for each draw. */
export function drawsCsv(draws: readonly Trace[]): string {
  const rows = draws[0]!.chains.flatMap((own, chain) =>
    own.map((_, at) => csvLine([chain + 1, at + 1, ...draws.map(({ chains }) => chains[chain]![at]!)])),
  );
  return markedForExcel(csvLine(['Chain', 'Draw', ...draws.map(({ name }) => name)]) + rows.join(''));
}

export const latentAnalysis: Analysis<typeof latentOptions, LatentResult> = {
  takes: { table: 'required' },
  options: latentOptions,
  run: ({ table }, options) => latentJob(table!, options),
  present: presentLatent,
  files: ({ draws }) => (draws ? [{ name: 'draws.csv', content: drawsCsv(draws) }] : []),
};
