import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { InputError } from '../../core/errors.js';
import { Claim, forceOption } from '../claim.js';
import { addExamples, addFlags } from '../flags.js';
import { readBytes } from '../input.js';
import { notify } from '../output.js';
import { writeOutputs } from '../save.js';

const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' };

export function define(command: Command): void {
  command.option('--out <FILE>', 'Save it as one .html file to pass on, in place of opening it.');
  addFlags(command, { force: forceOption });
  addExamples(command, ['diffdx app', 'diffdx app --out diffdx.html']);
  command.action(async ({ out, force }: { out?: string; force?: boolean }) => {
    const page = fileURLToPath(new URL('../app.html', import.meta.url));
    if (out === undefined) return open(page);
    if (!/\.html?$/i.test(out))
      throw new InputError('--out takes a file name that ends in .html, such as diffdx.html.');
    await writeOutputs([{ path: out, content: readBytes(page) }], new Claim([page], force));
    notify(`Saved ${out}. It opens in any current browser, and needs nothing else.`);
  });
}

function open(page: string): void {
  notify(`Opening ${page}\nIf no browser appears, open that file yourself, or save a copy with --out diffdx.html.`);
  spawn(openers[process.platform] ?? 'xdg-open', [page], { detached: true, stdio: 'ignore' })
    .on('error', () => notify('No browser could be started from here.'))
    .unref();
}
