import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import { InputError } from '../../core/errors.js';
import type { Job } from '../../core/job.js';
import { limits } from '../../core/limits.js';
import { type Message, mention, message } from '../../core/message.js';
import { type Given, type OptionSet, option } from '../../core/options.js';
import { version } from '../../core/version.js';
import { listed, withThousands } from '../../core/wording.js';
import type { BlockSums } from './block-sums.js';
import { blocksOf } from './blocks.js';
import { planOf, resultOf, runBlocks } from './run.js';
import type { Simulation, SimulationRun } from './simulation.js';

const format = 'diffdx-shard';

/** One part of a simulation: the sums of every `of`th block. */
export interface Shard {
  format: typeof format;
  version: string;
  simulation: string;
  options: Given<OptionSet>;
  shard: number;
  of: number;
  /** Each block's sums as JSON text, which keeps a block on one line of the file. */
  blocks: string[];
  checksum: string;
}

export interface ShardFile {
  file: string;
  shard: Shard;
}

function partsOf(text: unknown): [shard: number, of: number] | undefined {
  const [shard = 0, of = 0] = /^(\d+)\/(\d+)$/.exec(String(text))?.slice(1).map(Number) ?? [];
  return shard >= 1 && shard <= of && of <= limits.shards ? [shard, of] : undefined;
}

const expected = `K/N, such as 3/10, with K from 1 to N and N at most ${withThousands(limits.shards)}`;

export const shardOption = option('text', v.optional(v.custom<string>((text) => !!partsOf(text), expected)), {
  label: 'Shard',
  help: 'Run only part K of N, as one job of an array, and save it to merge with the others.',
  placeholder: 'K/N',
  advanced: true,
});

function checksumOf(content: object): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(content))));
}

/** Runs the part of a simulation that `part`, a checked `K/N`, names. */
export function* shardJob(simulation: Simulation, options: Given<OptionSet>, part: string): Job<Shard> {
  const [shard, of] = partsOf(part)!;
  const plan = planOf(simulation, options);
  const own = blocksOf(plan).filter((_, at) => at % of === shard - 1);
  const blocks = (yield* runBlocks(simulation, plan, own)).map((sums) => JSON.stringify(sums));
  const content = { format, version, simulation: simulation.name, options: plan.options, shard, of, blocks } as const;
  return { ...content, checksum: checksumOf(content) };
}

/** Checks the parsed JSON of a shard's file. */
export function checkShard(value: unknown, file: string): ShardFile {
  const { checksum, ...content } = Object(value) as Shard;
  const refuse = (problem: Message): InputError => new InputError(problem, { file });
  if (content.format !== format)
    throw refuse(message`This is not a shard. Use the files that a simulation saved with ${mention('shard')}.`);
  if (checksum !== checksumOf(content)) throw refuse('The shard was changed after it was saved. Run it again.');
  if (content.version !== version)
    throw refuse(`The shard is from diffdx ${content.version}, and this is ${version}. Merge it with that version.`);
  return { file, shard: value as Shard };
}

/** The result that one whole run gives, from all its shards in any order. */
export function mergeShards(simulation: Simulation, files: readonly ShardFile[]): SimulationRun {
  const first = files[0]!;
  const { of, options } = first.shard;
  const ordered = new Array<ShardFile | undefined>(of).fill(undefined);
  for (const entry of files) {
    const { file, shard } = entry;
    const difference = differenceBetween(shard, first.shard);
    if (difference)
      throw new InputError(message`It is not from the same run as ${first.file}: ${difference}.`, { file });
    const twin = ordered[shard.shard - 1];
    if (twin) throw new InputError(`It is shard ${shard.shard}/${of}, as is ${twin.file}. Give each once.`, { file });
    ordered[shard.shard - 1] = entry;
  }
  const missing = ordered.flatMap((entry, at) => (entry ? [] : [`${at + 1}/${of}`]));
  if (missing.length > 0) throw new InputError(`The run is not complete. Add the file of shard ${listed(missing)}.`);
  const plan = planOf(simulation, options);
  const sums = blocksOf(plan).map(
    (_, at): BlockSums => JSON.parse(ordered[at % of]!.shard.blocks[Math.floor(at / of)]!),
  );
  return resultOf(simulation, plan, sums);
}

function differenceBetween(one: Shard, other: Shard): Message | undefined {
  if (one.simulation !== other.simulation) return `it simulates ${one.simulation}, not ${other.simulation}`;
  if (one.of !== other.of) return `it is one of ${one.of} shards, not of ${other.of}`;
  for (const key of Object.keys({ ...one.options, ...other.options })) {
    const [own, theirs] = [one, other].map(({ options }) => JSON.stringify(options[key]) ?? 'absent');
    if (own !== theirs) return message`its ${mention(key)} is ${own!}, not ${theirs!}`;
  }
  return undefined;
}
