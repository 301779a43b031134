// One fit of the model "both" in a process of its own, as CmdStan makes one.
// Its arguments are PATTERNS.json DRAWS.bin. It prints the divergences.
import { readFileSync, writeFileSync } from 'node:fs';
import { freeDraws } from '../../src/accuracy/latent/draws.js';
import { fitJob } from '../../src/accuracy/latent/fit.js';
import { modelOf } from '../../src/accuracy/latent/model/structure.js';
import { PatternTally } from '../../src/accuracy/latent/model/tally.js';
import { paperAssumptions } from '../../src/accuracy/latent/study/population.js';
import { runJob } from '../../src/core/job.js';

const [input, output] = process.argv.slice(2) as [string, string];
const { tests, bits, counts } = JSON.parse(readFileSync(input, 'utf8'));
const tally = new PatternTally(tests, 1);
for (const [at, positive] of bits.entries()) tally.add(positive, 0, 0, counts[at]);
const model = modelOf(tally.patterns(), 'both', paperAssumptions);
const [fit] = runJob(fitJob([{ model, draws: 1000 }], 1));
writeFileSync(output, Buffer.concat(freeDraws(model, fit!.draws).map((draws) => Buffer.from(draws.buffer))));
console.log(fit!.diagnostics.divergences);
