// Every time is that of whole processes on one core: four chains of 1,000 draws, with start-up and warm-up, but
// without compiling. CMDSTAN names CmdStan's folder, and its C++ compiler must be on the path.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { chains } from '../../src/accuracy/latent/checks.js';
import type { Patterns } from '../../src/accuracy/latent/model/model.js';
import { drawPatterns, paperPopulation } from '../../src/accuracy/latent/study/population.js';
import { convergence } from '../../src/numeric/diagnostics/convergence.js';
import { randomStream } from '../../src/numeric/random.js';
import { samplers } from '../../src/numeric/samplers.js';
import { median, standardDeviation, sum } from '../../src/numeric/summary.js';
import { type Comparison, scratch, type Timing, timeProcess } from '../support.js';

/** The prevalence; the specificities and the SD of the healthy; the sensitivities and the SD of the diseased. */
const parameters = 13;
const dataFile = join(scratch, 'latent.json');
const ourProgram = join(scratch, 'latent.mjs');

interface Run extends Required<Timing> {
  draws: Float64Array[];
  divergences: number;
}

function compiled(name: string): string {
  const cmdstan = process.env.CMDSTAN;
  if (!cmdstan) throw new Error("Set CMDSTAN to CmdStan's folder.");
  const source = readFileSync(`bench/peers/${name}.stan`, 'utf8');
  const folder = resolve(
    'node_modules/.cache/stan',
    createHash('sha256')
      .update(cmdstan + source)
      .digest('hex'),
  );
  const program = join(folder, name);
  if (!existsSync(program)) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${program}.stan`, source);
    execFileSync('make', ['STANCFLAGS=--O1', 'STAN_NO_RANGE_CHECKS=true', program], { cwd: cmdstan, stdio: 'pipe' });
  }
  return program;
}

/** One file serves all three programs. */
function writeData({ tests, positive: bits, counts }: Patterns, perPerson: boolean): void {
  const positive = [...bits].map((pattern) => Array.from({ length: tests }, (_, test) => (pattern >> test) & 1));
  const results = perPerson ? positive.flatMap((row, at) => new Array(counts[at]).fill(row)) : [];
  const data = { tests, patterns: bits.length, bits: [...bits], positive, counts: [...counts] };
  writeFileSync(dataFile, JSON.stringify({ ...data, people: results.length, results }));
}

function runStan(program: string): Run {
  const output = join(scratch, 'stan.csv');
  const runs = Array.from({ length: chains }, (_, chain) => {
    const args = ['sample', `id=${chain + 1}`, 'random', 'seed=1', 'data', `file=${dataFile}`];
    const timing = timeProcess(program, [...args, 'output', `file=${output}`, 'refresh=0']);
    const lines = readFileSync(output, 'utf8').split('\n');
    const [header, ...rows] = lines.filter((line) => /^[^#]/.test(line)).map((line) => line.split(','));
    return { ...timing, header: header!, rows };
  });
  const { header, megabytes } = runs[0]!;
  const rows = runs.flatMap((run) => run.rows);
  const column = (at: number): Float64Array => Float64Array.from(rows, (row) => Number(row[at]));
  return {
    seconds: sum(runs.map(({ seconds }) => seconds)),
    megabytes,
    draws: Array.from({ length: parameters }, (_, at) => column(header.indexOf('prevalence') + at)),
    divergences: sum(column(header.indexOf('divergent__'))),
  };
}

function runOurs(): Run {
  const output = join(scratch, 'draws.bin');
  const { stdout, ...timing } = timeProcess(process.execPath, ['--single-threaded', ourProgram, dataFile, output], 3);
  const all = new Float64Array(new Uint8Array(readFileSync(output)).buffer);
  const length = all.length / parameters;
  const draws = Array.from({ length: parameters }, (_, at) => all.slice(at * length, (at + 1) * length));
  return { ...timing, draws, divergences: Number(stdout) };
}

const leastEss = ({ draws }: Run): number => Math.min(...convergence(draws, chains).map(({ bulkEss }) => bulkEss));

function perThousand(runs: Run[]): Timing {
  const seconds = (1000 * sum(runs.map((run) => run.seconds))) / sum(runs.map(leastEss));
  return { seconds, megabytes: runs[0]!.megabytes };
}

/** Medians must agree within four of their Monte Carlo errors, which are about 1.25 SD over the root of the ESS. */
function agreement(theirs: Run[], ours: Run[]): Comparison['agreement'] {
  const gaps = theirs.map((run, set) => {
    const each = ours[set]!.draws.map(
      (own, at) => Math.abs(median(own) - median(run.draws[at]!)) / standardDeviation(own),
    );
    return { gap: Math.max(...each), allowed: 5 * Math.sqrt(1 / leastEss(run) + 1 / leastEss(ours[set]!)) };
  });
  const [own, their] = [ours, theirs].map((runs) => sum(runs.map(({ divergences }) => divergences)));
  return {
    holds: gaps.every(({ gap, allowed }) => gap < allowed),
    detail: `medians within ${Math.max(...gaps.map(({ gap }) => gap)).toFixed(2)} SD; divergences: Stan ${their}, ours ${own}`,
  };
}

export function* compare(): Iterable<Comparison> {
  const [integrated, perPerson] = ['latent-integrated', 'latent-per-person'].map(compiled) as [string, string];
  buildSync({
    entryPoints: ['bench/peers/latent-diffdx.ts'],
    bundle: true,
    format: 'esm',
    platform: 'node',
    outfile: ourProgram,
  });
  const population = paperPopulation(1, 1);
  const study = (people: number, set: number): Patterns =>
    drawPatterns(population, people, samplers(randomStream(1, 'latent bench', set)));
  const work = 'Latent classes, dependence in both, 500 people: time for 1,000 least bulk ESS';

  const [theirs, ours]: Run[][] = [[], []];
  for (const set of [0, 1, 2]) {
    writeData(study(500, set), false);
    theirs.push(runStan(integrated));
    ours.push(runOurs());
  }
  yield {
    work: `${work}, over three data sets`,
    peer: 'CmdStan, integrated',
    theirs: perThousand(theirs),
    ours: perThousand(ours),
    target: 10,
    agreement: agreement(theirs, ours),
  };

  writeData(study(500, 0), true);
  const [slow, first] = [[runStan(perPerson)], ours.slice(0, 1)];
  yield {
    work: `${work}, on the first of them`,
    peer: 'CmdStan, an effect for each person',
    theirs: perThousand(slow),
    ours: perThousand(first),
    target: 500,
    agreement: agreement(slow, first),
  };

  writeData(study(1_000_000, 0), false);
  const million = runOurs();
  const { prevalence, healthy, diseased } = population;
  const truth = [prevalence, ...healthy.accuracy, 1, ...diseased.accuracy, 1];
  const gap = Math.max(
    ...million.draws.map((draws, at) => Math.abs(median(draws) - truth[at]!) / standardDeviation(draws)),
  );
  yield {
    work: 'Latent classes, dependence in both, 1,000,000 people: one fit',
    peer: 'diffdx on 500 people',
    theirs: { seconds: median(ours.map(({ seconds }) => seconds)) },
    ours: { seconds: million.seconds, megabytes: million.megabytes },
    target: 0.5,
    agreement: { holds: gap < 4, detail: `medians within ${gap.toFixed(1)} SD of the truth` },
  };
}
