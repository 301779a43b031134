import { createReadStream, existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { appendFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../core/errors.js';
import { type Claim, isStream } from './claim.js';
import { type Drafts, openDrafts } from './drafts.js';
import { fileError } from './file-errors.js';
import { checksumOf, type LedgerEntry, ledgerName, readLedger, whileLocked } from './ledger.js';
import { print } from './output.js';
import { identityOf, realTarget, statsOf } from './paths.js';

export interface Output {
  path: string;
  content: string | Uint8Array | AsyncIterable<string>;
  /** What must go before streamed content, where only the whole of it can tell. A pipe goes without. */
  opening?(): string;
  /** Names the set of files that it belongs to, which takes the place of the whole earlier set of that name. */
  set?: string;
}

interface Move extends LedgerEntry {
  path: string;
  draft: string;
  folder: string;
}

/** Writes files whole or not at all: each goes to a draft, and the drafts take their places once all are complete. */
export async function writeOutputs(outputs: readonly Output[], claim: Claim): Promise<void> {
  if (outputs.length === 0) return;
  for (const { path } of outputs) claim.file(path);
  const drafts = openDrafts();
  const moves = new Map<string, Move>();
  let current = '';
  try {
    for (const { path, content, opening, set } of outputs) {
      current = path;
      if (isStream(path)) {
        await (identityOf(path) === identityOf(1) ? printAll(content) : writeFile(path, content));
        continue;
      }
      const [target, stats] = [realTarget(path), statsOf(path)];
      if (moves.has(target))
        throw new InputError('Two outputs have this name. Choose another for one.', { file: path });
      const newDraft = (): string => drafts.createBeside(target, stats && Number(stats.mode));
      let draft = newDraft();
      await writeFile(draft, content);
      const start = opening?.();
      if (start) {
        const body = draft;
        draft = newDraft();
        await writeFile(draft, start);
        for await (const chunk of createReadStream(body, { highWaterMark: 2 ** 20 })) await appendFile(draft, chunk);
      }
      moves.set(target, {
        path,
        draft,
        folder: dirname(target),
        name: basename(target),
        sha256: checksumOf(draft),
        set,
      });
    }
    const folders = [...new Set([...moves.values()].map(({ folder }) => folder))];
    // With no pause between the moves, a signal is handled before all of them or after all.
    await whileLocked(folders, () => {
      for (const { path } of moves.values()) claim.refuseReplacing(path);
      for (const [target, { draft, path }] of moves) {
        current = path;
        renameSync(draft, target);
      }
      for (const folder of folders) settle(folder, [...moves.values()], claim, drafts);
    });
  } catch (error) {
    throw fileError(error, current);
  } finally {
    drafts.close();
  }
}

/** Removes what is left of a replaced set, and brings the folder's ledger up to date. */
function settle(folder: string, moves: readonly Move[], claim: Claim, drafts: Drafts): void {
  const saved = moves.filter((move) => move.folder === folder).map(({ name, sha256, set }) => ({ name, sha256, set }));
  const isNew = (name: string): boolean => saved.some((entry) => entry.name === name);
  for (const set of new Set(saved.flatMap((entry) => entry.set ?? [])))
    for (const path of claim.earlierSet(folder, set)) if (!isNew(basename(path))) rmSync(path);
  const kept = readLedger(folder).filter(({ name }) => !isNew(name) && existsSync(join(folder, name)));
  const ledger = join(folder, ledgerName);
  const draft = drafts.createBeside(ledger);
  writeFileSync(draft, `${JSON.stringify([...kept, ...saved], null, 1)}\n`);
  try {
    renameSync(draft, ledger);
  } catch {
    // In a shared folder, the ledger may be another user's. The files are saved; replacing them will need --force.
  }
}

async function printAll(content: Output['content']): Promise<void> {
  for await (const piece of typeof content === 'string' || content instanceof Uint8Array ? [content] : content)
    await print(piece);
}
