import { randomUUID } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface Drafts {
  /** Makes an empty draft in the target's folder, with the permissions of the file that it will replace. */
  createBeside(target: string, mode?: number): string;
  /** Removes the drafts that were not moved into place, and any folder that was made for them alone. */
  close(): void;
}

const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export const draftName = (): string => `.diffdx-${randomUUID()}.part`;

/** Drafts that are also removed if the process is interrupted or exits. */
export function openDrafts(): Drafts {
  const files: string[] = [];
  const folders: string[] = [];

  function makeFolder(folder: string): void {
    if (existsSync(folder)) return;
    makeFolder(dirname(folder));
    if (mkdirSync(folder, { recursive: true })) folders.unshift(folder);
  }

  function close(): void {
    for (const file of files) rmSync(file, { force: true });
    for (const folder of folders) if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
    process.off('exit', close);
    for (const signal of signals) process.off(signal, interrupt);
  }

  function interrupt(signal: NodeJS.Signals): void {
    close();
    // With its handler gone, the signal ends the process as the shell expects.
    process.kill(process.pid, signal);
  }

  process.on('exit', close);
  for (const signal of signals) process.on(signal, interrupt);
  return {
    createBeside(target, mode) {
      makeFolder(dirname(target));
      const draft = join(dirname(target), draftName());
      writeFileSync(draft, '', { flag: 'wx' });
      files.push(draft);
      if (mode !== undefined) chmodSync(draft, mode);
      return draft;
    },
    close,
  };
}
