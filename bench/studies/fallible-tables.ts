// Sets the paper's design, at its 500,000 replicates, beside the 480 cells of Jewsbury's Tables 1 and 2.
import { simulateFallible } from '../../src/accuracy/fallible/simulate.js';
import { extent } from '../../src/numeric/summary.js';
import { gapsFromPublished } from '../../test/accuracy/fallible/published.js';

const result = simulateFallible({ replicates: 500_000 });
const cells = gapsFromPublished(result);
const [explained, others] = [true, false].map((wanted) => cells.filter((cell) => cell.explained === wanted));
const largest = (gaps: number[]): string => extent(gaps)[1].toPrecision(2);
console.log(`${cells.length} cells; largest gap in a mean: ${largest(cells.map(({ mean }) => mean))}`);
console.log(
  `Largest gap in coverage, ${others.length} cells: ${largest(others.map(({ coverage }) => coverage))} points`,
);
const missed = explained.filter(({ coverage }) => coverage > 3).length;
console.log(`Bounds on specificity at prevalence .05: ${missed} of ${explained.length} cells are over 3 points off`);

const assumed = result.conditions.filter(({ dependence }) => dependence >= 0);
for (const figure of ['coverage', 'limitsCoverage'] as const) {
  const shares = assumed.flatMap((condition) =>
    Object.values(condition.boundsTestValidation).map((one) => one[figure].value),
  );
  console.log(`Bounds-test-validation where dependence is not negative, ${figure}:`, extent(shares));
}
console.log(`CPU time: ${(process.cpuUsage().user / 1e6).toFixed(1)} s`);
