import { readFileSync } from 'node:fs';
import Papa from 'papaparse';

export interface Task {
  file: string;
  diagnosis: string;
  groups: string[];
  predictors: string[];
}
export type Row = Record<string, string>;

export const benchmarkTasks: Record<'pairs' | 'differentials', Task[]> = JSON.parse(
  readFileSync('../shared/reference/benchmark.json', 'utf8'),
);

/** The benchmark's own splits. */
export function splitOf({ file, diagnosis, groups, predictors }: Task, split: number): [train: Row[], test: Row[]] {
  const { data } = Papa.parse<Row>(readFileSync(`../shared/data/${file}`, 'utf8'), { header: true });
  const complete = data.filter((row) => predictors.every((name) => row[name] && row[name] !== 'NA'));
  const isTested = (k: number): boolean => (k + Math.floor(k / 4) * Math.floor(split / 4)) % 4 === split % 4;
  const side = (tested: boolean): Row[] =>
    groups.flatMap((group) =>
      complete.filter((row) => row[diagnosis] === group).filter((_, k) => isTested(k) === tested),
    );
  return [side(false), side(true)];
}
