import { join } from 'node:path';
import type { Command } from 'commander';
import {
  checkShard,
  mergeShards,
  type Shard,
  type ShardFile,
  shardJob,
  shardOption,
} from '../../accuracy/simulation/shards.js';
import type { Analysis } from '../../analyses/analysis.js';
import type { SimulationAnalysis } from '../../analyses/simulate/analysis.js';
import { simulations } from '../../analyses/simulate/simulations.js';
import { InputError } from '../../core/errors.js';
import { atOnce } from '../../core/job.js';
import { settleOptions } from '../../core/options.js';
import { formatOf } from '../../report/files.js';
import { paragraph, type Report } from '../../report/report.js';
import { defineAnalysis, outputOptions } from '../analysis-command.js';
import { addExamples, flagValues } from '../flags.js';
import { readJson } from '../input.js';

const examples: Record<string, string[]> = {
  fallible: [
    'diffdx simulate fallible --replicates 500000 --out tables.csv',
    'diffdx simulate fallible --people 200,800 --sensitivity 0.85 --specificity 0.8 --prevalence 0.3 \\\n    --reference-sensitivity 0.9 --dependence 0.1 --dependence-given construct --interval score',
  ],
  verification: [
    'diffdx simulate verification --normal-cases 0,0.3',
    'diffdx simulate verification --people 2000 --prevalence 0.05 --auc 0.85 --negative-deciles 8 \\\n    --verify-negatives 0.05,0.1,0.2,0.4',
  ],
  latent: [
    'diffdx simulate latent --replicates 20 --mechanisms positives --sd 1',
    'diffdx simulate latent --out latent-study.html',
  ],
};

export function define(command: Command): void {
  for (const { name, summary } of simulations) command.command(name).description(summary);
  defineMerge(
    command.command('merge').description('Join the shards of a simulation into the result of one whole run.'),
  );
  addExamples(command, ['diffdx simulate fallible --replicates 10000', 'diffdx simulate fallible --help']);
  // Only the simulation that was asked for is loaded. Commander's own `help` subcommand would skip this hook.
  command.helpCommand(false).hook('preSubcommand', async (_, asked) => {
    const entry = simulations.find(({ name }) => name === asked.name());
    if (entry) defineSimulation(asked, await entry.load());
  });
}

/** The simulation's own analysis, but for `--shard`, whose result is a file for `merge`. */
function defineSimulation(command: Command, whole: SimulationAnalysis): void {
  const sharded = (): boolean => command.getOptionValue('shard') !== undefined;
  const analysis: Analysis = {
    ...whole,
    options: { ...whole.options, shard: shardOption },
    run: (inputs, { shard, ...options }) =>
      sharded() ? shardJob(whole.simulation, options, shard as string) : whole.run(inputs, options),
    present: (result) => (sharded() ? presentShard(result as Shard) : whole.present(result)),
  };
  defineAnalysis(command, analysis);
  addExamples(command, examples[command.name()]!);
  command.hook('preAction', () => {
    if (sharded()) nameShardFile(command);
  });
}

/** A shard is always kept, and only in a file of its own, as many jobs may write to one folder at once. */
function nameShardFile(command: Command): void {
  const { out, json } = settleOptions(outputOptions, flagValues(command, outputOptions));
  const format = out === undefined ? undefined : formatOf(out);
  if (format === 'json' || (json && out === undefined)) return;
  if (format) throw new InputError('A shard is saved as JSON. Give --out a folder, or a name that ends in .json.');
  const part = String(command.getOptionValue('shard')).replace('/', '-of-');
  command.setOptionValue('out', [join(out ?? '', `${command.name()}-shard-${part}.json`)]);
}

function presentShard({ simulation, shard, of }: Shard): Report {
  return {
    title: `Shard ${shard} of ${of} of the simulation "${simulation}"`,
    blocks: [paragraph('Once every shard has run, join their files with: diffdx simulate merge FILES..')],
  };
}

function defineMerge(command: Command): void {
  let files: ShardFile[];
  let whole: SimulationAnalysis;
  command.argument('<FILES...>', 'The file of every shard, in any order.').hook('preAction', async () => {
    files = command.args.map((path) => checkShard(readJson(path), path));
    whole = await simulations.find(({ name }) => name === files[0]!.shard.simulation)!.load();
  });
  addExamples(command, ['diffdx simulate merge fallible-shard-*.json --out report.html']);
  defineAnalysis(command, {
    takes: {},
    options: {},
    run: () => atOnce<unknown>(() => mergeShards(whole.simulation, files)),
    present: (result) => whole.present(result),
  });
}
