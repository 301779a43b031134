// 10-fold cross-validated lasso and elastic-net paths against cv.glmnet: the same data and folds, every penalty, one thread each.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withThousands } from '../../src/core/wording.js';
import { lassoPath } from '../../src/lasso/path.js';
import { objective, syntheticProblem } from '../../test/support/lasso.js';
import { type Comparison, rscript, scratch, timeProcess } from '../support.js';

const cases = [
  { rows: 430, predictors: 42, seed: 101 },
  { rows: 5000, predictors: 100, seed: 102 },
  { rows: 2000, predictors: 338, seed: 103 },
  { rows: 50_000, predictors: 50, seed: 104 },
  { rows: 150, predictors: 593, seed: 105, itemsAbove: 0.5, kind: 'items, 31% endorsed' },
  { rows: 200, predictors: 5000, seed: 106 },
  { rows: 2000, predictors: 338, seed: 107, itemsAbove: 1.645, kind: 'items, 5% endorsed' },
  { rows: 800, predictors: 1500, seed: 109, itemsAbove: 1.282, kind: 'items, 10% endorsed' },
  // No seed here had a part in tuning, nor had these last shapes.
  { rows: 1200, predictors: 180, seed: 108, correlation: 0.8, kind: 'highly correlated' },
  { rows: 10_000, predictors: 120, seed: 110, itemsAbove: 2.054, kind: 'items, 2% endorsed' },
  { rows: 430, predictors: 42, seed: 101, mixing: 0.5 },
  { rows: 2000, predictors: 338, seed: 103, mixing: 0.1 },
  { rows: 150, predictors: 593, seed: 105, mixing: 0.1, itemsAbove: 0.5, kind: 'items, 31% endorsed' },
  { rows: 200, predictors: 5000, seed: 106, mixing: 0.1 },
  { rows: 800, predictors: 1500, seed: 109, mixing: 0.1, itemsAbove: 1.282, kind: 'items, 10% endorsed' },
];

export function* compare(): Generator<Comparison> {
  const file = join(scratch, 'lasso.bin');
  for (const { kind = 'correlated', mixing = 1, ...shape } of cases) {
    const problem = { ...syntheticProblem(shape), mixing };
    const arrays = [Float64Array.from(problem.outcome), ...problem.columns];
    writeFileSync(file, Buffer.concat(arrays.map((array) => Buffer.from(array.buffer))));

    // Each process times its own calls, and reports the median CPU time after a first one.
    const run = (command: string, script: string, ...rest: string[]) => {
      const { megabytes, stdout } = timeProcess(command, [
        script,
        file,
        `${shape.rows}`,
        `${shape.predictors}`,
        `${mixing}`,
        ...rest,
      ]);
      return { megabytes, ...JSON.parse(stdout) };
    };
    const ours = run(process.execPath, 'bench/peers/lasso-diffdx.mjs');
    for (const storage of shape.itemsAbove ? ['dense', 'sparse'] : ['dense']) {
      const theirs = run(rscript, 'bench/peers/lasso.R', storage);
      const excess = Math.max(
        ...lassoPath({ ...problem, lambdas: theirs.lambda }).map((fit, k) => {
          const glmnet = { ...fit, intercept: theirs.intercept[k], coefficients: theirs.coefficients[k] };
          return objective(problem, fit) - objective(problem, glmnet);
        }),
      );
      yield {
        work: `${mixing === 1 ? 'Lasso' : `Elastic net at ${mixing}`}, ${withThousands(shape.rows)} x ${withThousands(shape.predictors)} ${kind}`,
        peer: storage === 'sparse' ? 'cv.glmnet, sparse matrix' : 'cv.glmnet',
        theirs,
        ours,
        target: storage === 'dense' && (mixing < 1 || !shape.itemsAbove) ? 5 : 2,
        agreement: {
          holds: excess < 1e-9 && Math.abs(ours.best - theirs.best) <= 1,
          detail: `penalty ${ours.best + 1} of ${ours.penalties} against ${theirs.best + 1} of ${theirs.lambda.length}; objective at most ${excess.toExponential(0)} above`,
        },
      };
    }
  }
}
