// How often `stopEarly` chooses the same penalty as the full path, on synthetic problems, and what it saves.
// Run with `npx tsx bench/studies/lasso-early-stop.ts`.
import { cvLasso } from '../../src/lasso/cv-lasso.js';
import { syntheticProblem } from '../../test/support/lasso.js';
import { cpuTimed } from '../cpu-time.js';

const shapes = [
  { rows: 40, predictors: 20 },
  { rows: 100, predictors: 42 },
  { rows: 250, predictors: 42 },
  { rows: 650, predictors: 42 },
  { rows: 150, predictors: 593, itemsAbove: 0.5 },
];
const signals = [0, 0.4, 0.8, 1.5, 3];
const problems = 500;

function timed(options: Parameters<typeof cvLasso>[0]): { index: number; milliseconds: number } {
  const [{ min }, seconds] = cpuTimed(() => cvLasso(options));
  return { index: min.index, milliseconds: 1000 * seconds };
}

console.log('| Rows x predictors | Same penalty | Full path | `stopEarly` |\n| --- | --- | --- | --- |');
for (const shape of shapes) {
  let [same, fullTime, earlyTime] = [0, 0, 0];
  for (let k = 0; k < problems; k++) {
    const seed = 1000 * shape.rows + k;
    const problem = syntheticProblem({ ...shape, seed, signal: signals[k % 5], correlation: k % 2 ? 0.3 : 0.7 });
    const [full, early] = [timed({ ...problem, seed }), timed({ ...problem, seed, stopEarly: true })];
    if (early.index === full.index) same++;
    fullTime += full.milliseconds / problems;
    earlyTime += early.milliseconds / problems;
  }
  const cells = [`${same} of ${problems}`, `${fullTime.toFixed(1)} ms`, `${earlyTime.toFixed(1)} ms`];
  console.log(`| ${shape.rows} x ${shape.predictors} | ${cells.join(' | ')} |`);
}
