import { accessSync, constants, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../core/errors.js';
import { option } from '../core/options.js';
import { flag } from '../core/values.js';
import { draftName } from './drafts.js';
import { fileError } from './file-errors.js';
import { checksumOf, type LedgerEntry, readLedger } from './ledger.js';
import { identityOf, realTarget, statsOf } from './paths.js';

export const forceOption = option('flag', flag(), {
  label: 'Replace',
  help: 'Replace a model, or a file that diffdx did not save or that has changed since.',
});

/**
 * What one run may replace: a file that diffdx had saved when the run began, unchanged since, and not a model.
 * Anything else needs `--force`, and an input is never replaced. Make it before the work, and name each output to it.
 */
export class Claim {
  private readonly inputs: (string | undefined)[];
  private readonly ledgers = new Map<string, LedgerEntry[]>();

  constructor(
    inputs: readonly string[],
    private readonly force = false,
  ) {
    const files = inputs.map((path) => (path === '-' ? 0 : path));
    this.inputs = files.filter((file) => statsOf(file)?.isFile()).map(identityOf);
  }

  /** Refuses now a file that could not be saved later. */
  file(path: string): void {
    try {
      this.refuseInput(path);
      if (statsOf(path)?.isDirectory()) throw new InputError('This is a folder, not a file.', { file: path });
      if (isStream(path)) return;
      const folder = dirname(realTarget(path));
      this.ledgerOf(folder);
      this.refuseReplacing(path);
      refuseUnwritable(folder, path);
    } catch (error) {
      throw fileError(error, path);
    }
  }

  /** As `file`, for a folder that will get a report. A model's report and tables count as part of the model. */
  folder(path: string): void {
    const model = join(path, 'model.json');
    if (holdsModel(model)) this.refuseUnforced(modelProblem, model);
    this.file(join(path, 'report.html'));
  }

  refuseInput(path: string): void {
    if (this.inputs.includes(identityOf(path)))
      throw new InputError('This file is an input, which is never overwritten. Choose another name.', { file: path });
  }

  refuseReplacing(path: string): void {
    if (!statsOf(path)?.size) return;
    const target = realTarget(path);
    accessSync(target, constants.W_OK);
    if (holdsModel(target)) this.refuseUnforced(modelProblem, path);
    if (this.force || isListed(target, this.ledgerOf(dirname(target)))) return;
    this.refuseUnforced(
      isListed(target, readLedger(dirname(target)))
        ? 'Another run of diffdx has just saved this file.'
        : 'This file exists, and diffdx did not save it or it has changed since.',
      path,
    );
  }

  /** The untouched files of a folder's earlier set. One that a new run lacks would pass for that run's. */
  earlierSet(folder: string, set: string): string[] {
    const entries = readLedger(folder).filter((entry) => entry.set === set);
    return readdirSync(folder)
      .map((name) => join(folder, name))
      .filter((path) => isListed(path, entries) && !holdsModel(path) && !this.inputs.includes(identityOf(path)));
  }

  private ledgerOf(folder: string): LedgerEntry[] {
    if (!this.ledgers.has(folder)) this.ledgers.set(folder, readLedger(folder));
    return this.ledgers.get(folder)!;
  }

  private refuseUnforced(problem: string, file: string): void {
    if (!this.force) throw new InputError(`${problem} Choose another name, or add --force to replace it.`, { file });
  }
}

const modelProblem = 'A model is already saved here.';

/** Standard output, a device or a pipe, which is written to and never replaced. */
export function isStream(path: string): boolean {
  const stats = statsOf(path);
  return stats !== undefined && (!stats.isFile() || identityOf(path) === identityOf(1));
}

function isListed(path: string, ledger: readonly LedgerEntry[]): boolean {
  const entry = ledger.find(({ name }) => name === basename(path));
  return entry !== undefined && statsOf(path)?.isFile() === true && entry.sha256 === checksumOf(path);
}

/** A model may already be in clinical use. */
function holdsModel(path: string): boolean {
  const stats = /\.json$/i.test(path) ? statsOf(path) : undefined;
  return (
    stats?.isFile() === true &&
    stats.size < 1e8 &&
    /^\s*\{[^{]*"format":\s*"diffdx-model"/.test(readFileSync(path, 'utf8'))
  );
}

/** Only a trial tells: permissions say nothing of a read-only disk or a network share. */
function refuseUnwritable(folder: string, path: string): void {
  let existing = folder;
  while (!existsSync(existing) && dirname(existing) !== existing) existing = dirname(existing);
  const trial = join(existing, draftName());
  try {
    writeFileSync(trial, '', { flag: 'wx' });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    throw new InputError('Nothing can be saved in this folder. Choose another.', { file: path });
  }
  rmSync(trial);
}
