import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import { InputError } from '../core/errors.js';

/** A seeded source of random bits. Each call gives a signed 32-bit integer. */
export interface Random {
  next(): number;
}

/**
 * The seeded random stream that belongs to a seed and a purpose. The two are hashed (SHA-256) into the generator's
 * state, so a result never depends on the order of the work or on the number of threads.
 *
 * Reference: xoroshiro128+, Blackman and Vigna (2021), ACM Transactions on Mathematical Software 47:36.
 *
 * @example
 * const random = randomStream(1, 'bootstrap', 3);
 * random.next(); // the same signed 32-bit integer on every run
 */
export function randomStream(seed: number, ...purpose: (string | number)[]): Random {
  // As JSON, null, NaN and undefined are all alike, and would share one stream unseen.
  if (!Number.isFinite(seed)) throw new InputError('The seed must be a number, such as 1.');
  if (!purpose.every((part) => typeof part === 'string' || Number.isFinite(part)))
    throw new InputError("Each part of a stream's purpose must be text or a number.");
  return xoroshiro128plusFromState(hashedState([seed, ...purpose]));
}

/** Numbered streams for one purpose. They share one hash, so each takes nanoseconds to open, not microseconds. */
export function randomStreams(seed: number, ...purpose: (string | number)[]): (number: number) => Random {
  const key = hashedState([seed, ...purpose]);
  return (number) => {
    const first = scramble(key[0]! ^ number);
    const second = scramble(key[1]! ^ first);
    const third = scramble(key[2]! ^ second);
    return xoroshiro128plusFromState([first, second, third, scramble(key[3]! ^ third)]);
  };
}

function hashedState(key: (string | number)[]): number[] {
  const digest = new DataView(sha256(utf8ToBytes(JSON.stringify(key))).buffer);
  return [0, 4, 8, 12].map((offset) => digest.getInt32(offset));
}

/** MurmurHash3's finaliser: one-to-one on 32 bits, and every bit in changes every bit out half the time. */
function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** Uniform on the open interval (0, 1), so its logarithm and its normal quantile are finite. */
export function uniform(random: Random): number {
  return ((random.next() >>> 0) + 0.5) / 2 ** 32;
}

/** Uniform on 0 to `count` - 1. */
export function integerBelow(random: Random, count: number): number {
  return Math.floor(uniform(random) * count);
}

/** Fisher-Yates, in place. */
export function shuffle<Items extends { length: number; [index: number]: unknown }>(
  items: Items,
  random: Random,
): Items {
  for (let last = items.length - 1; last > 0; last--) {
    const other = integerBelow(random, last + 1);
    [items[last], items[other]] = [items[other], items[last]];
  }
  return items;
}
