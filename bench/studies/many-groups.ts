// CPU time against the number of diagnoses, on synthetic cohorts: npx tsx bench/studies/many-groups.ts [GROUPS,..]
import { derive, presentDerive, renderText, score } from '../../src/index.js';
import { randomStream } from '../../src/numeric/random.js';
import { samplers } from '../../src/numeric/samplers.js';
import { cpuTimed } from '../cpu-time.js';

const [patientsEach, scales, scored] = [50, 12, 1000];

function cohortOf(groups: readonly string[]): Record<string, string | number>[] {
  const draw = samplers(randomStream(1, 'many groups'));
  return groups.flatMap((diagnosis) => {
    const means = Array.from({ length: scales }, () => 50 + 5 * draw.normal());
    return Array.from({ length: patientsEach }, () => ({
      diagnosis,
      ...Object.fromEntries(means.map((mean, at) => [`scale${at + 1}`, Math.round(mean + 10 * draw.normal())])),
    }));
  });
}

console.log(`| Diagnoses | Pairs | derive, CPU s | For each pair | score, ${scored} patients | For each pair |`);
console.log(`${'| --- '.repeat(6)}|`);
for (const count of (process.argv[2] ?? '3,10,26').split(',').map(Number)) {
  const groups = Array.from({ length: count }, (_, at) => `${String.fromCharCode(65 + at)} disease`);
  const [rows, pairs] = [cohortOf(groups), (count * (count - 1)) / 2];
  const [model, deriving] = cpuTimed(() => {
    const result = derive(rows, { diagnosis: 'diagnosis', groups });
    renderText(presentDerive(result));
    return result.model;
  });
  const patients = Array.from({ length: scored }, (_, at) => rows[at % rows.length]!);
  const [, scoring] = cpuTimed(() =>
    score(model, patients, { baseRates: Object.fromEntries(groups.map((name) => [name, 1])) }),
  );
  const figures = [deriving, scoring].flatMap((seconds) => [seconds.toFixed(1), (seconds / pairs).toFixed(3)]);
  console.log(`| ${[count, pairs, ...figures].join(' | ')} |`);
}
