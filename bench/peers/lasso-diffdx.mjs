// Our side of lasso.R, with the same arguments. It has a process of its own, so that its peak memory can be read.
import { readFileSync } from 'node:fs';
import { cvLasso } from '../../dist/index.js';

const [rows, predictors, mixing] = process.argv.slice(3).map(Number);
const file = readFileSync(process.argv[2]);
const column = (j) => new Float64Array(file.buffer, file.byteOffset + 8 * rows * j, rows);
const problem = {
  outcome: Uint8Array.from(column(0)),
  columns: Array.from({ length: predictors }, (_, j) => column(j + 1)),
  mixing,
  folds: Int32Array.from({ length: rows }, (_, row) => row % 10),
};

const { min, lambda } = cvLasso(problem);
const times = Array.from({ length: 5 }, () => {
  const start = process.cpuUsage();
  cvLasso(problem);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
});
console.log(JSON.stringify({ seconds: times.sort((a, b) => a - b)[2], best: min.index, penalties: lambda.length }));
