// How often `validate` takes a file for the model's own patients: npx tsx bench/studies/reused-patients.ts
import { derive, validate } from '../../src/index.js';
import { benchmarkTasks, type Row, splitOf } from './benchmark-tasks.js';

const found = new Map<string, boolean[]>();
for (const task of benchmarkTasks.pairs) {
  const { diagnosis, groups, predictors } = task;
  const halves = [0, 1, 2, 3].map((split) => splitOf(task, split)[1]);
  const [own, others] = [halves.slice(0, 2).flat(), halves.slice(2).flat()];
  let model: ReturnType<typeof derive>['model'];
  try {
    model = derive(own, { diagnosis, groups, predictors, repeats: 1, resamples: 200 }).model;
  } catch {
    // Half of the smallest cohorts is too few for an index.
    continue;
  }
  if (model.indices.length === 0) continue;
  const replaced = (every: number): Row[] => own.map((row, at) => (at % every === 0 ? (others[at] ?? row) : row));
  const files = {
    'new patients, as many': others,
    'the same, reversed': own.toReversed(),
    'a twentieth replaced': replaced(20),
    'a tenth left out': own.filter((_, at) => at % 10 > 0),
    'a quarter replaced': replaced(4),
  };
  for (const [name, rows] of Object.entries(files))
    found.set(name, [...(found.get(name) ?? []), validate(model, rows, { diagnosis, resamples: 200 }).seemsReused]);
}
for (const [name, flags] of found) console.log(`${name}: ${flags.filter(Boolean).length} of ${flags.length}`);
