// Each folder that diffdx saves into has a hidden list of those files, with their checksums. So no file needs a mark.
import { createHash } from 'node:crypto';
import { closeSync, openSync, readFileSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import * as v from 'valibot';
import { statsOf } from './paths.js';

export const ledgerName = '.diffdx-saved';

const entrySchema = v.object({
  name: v.string(),
  sha256: v.string(),
  /** The command that saved the file as one of a folder's set. */
  set: v.optional(v.string()),
});

export type LedgerEntry = v.InferOutput<typeof entrySchema>;

/** A ledger that is absent or damaged vouches for nothing. */
export function readLedger(folder: string): LedgerEntry[] {
  try {
    return v.parse(v.array(entrySchema), JSON.parse(readFileSync(join(folder, ledgerName), 'utf8')));
  } catch {
    return [];
  }
}

export function checksumOf(path: string): string {
  const [hash, chunk, file] = [createHash('sha256'), Buffer.allocUnsafe(2 ** 18), openSync(path, 'r')];
  try {
    for (let size = readSync(file, chunk); size > 0; size = readSync(file, chunk)) hash.update(chunk.subarray(0, size));
  } finally {
    closeSync(file);
  }
  return hash.digest('hex');
}

/** A lock is held only while files are checked and renamed, so one this old was left by a run that was killed. */
const abandonedMs = 30_000;

/** Runs `work` while no other run can finish saving in any of these folders. */
export async function whileLocked(folders: readonly string[], work: () => void): Promise<void> {
  const locks = folders.toSorted().map((folder) => join(folder, '.diffdx-lock'));
  for (const started = Date.now(); ; await pause(20)) {
    const held: string[] = [];
    try {
      for (const lock of locks) {
        if (!take(lock, started)) break;
        held.push(lock);
      }
      if (held.length === locks.length) return work();
    } finally {
      for (const lock of held) rmSync(lock, { force: true });
    }
  }
}

function take(lock: string, waitingSince: number): boolean {
  try {
    writeFileSync(lock, '', { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    const since = Math.min(waitingSince, Number(statsOf(lock)?.mtimeMs ?? waitingSince));
    if (Date.now() - since > abandonedMs) rmSync(lock, { force: true });
    return false;
  }
}
