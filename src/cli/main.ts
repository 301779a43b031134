import { Command, CommanderError } from 'commander';
import { faultText, InputError } from '../core/errors.js';
import { asFlag } from '../core/option-text.js';
import { version } from '../core/version.js';
import { printable } from '../report/markup.js';
import { commands } from './commands/index.js';

async function main(words: string[]): Promise<void> {
  const program = new Command('diffdx')
    .description('Derive, score and validate differential diagnostic indices. Your data never leave this computer.')
    .version(version)
    .exitOverride()
    .addHelpText('after', '\nEach command has its own help, with an example:\n  diffdx derive --help');
  const asked = words[0] === 'help' ? words[1] : words[0];
  for (const { name, summary, load } of commands) {
    const command = program.command(name).description(summary);
    // Only the command that was asked for is loaded, which keeps start-up short.
    if (name === asked) (await load()).define(command);
  }
  await program.parseAsync(words, { from: 'user' });
}

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof InputError) {
    console.error(`error: ${printable(faultText(error, asFlag))}`);
    return 2;
  }
  console.error('This is a bug in diffdx, not a fault in your data. Please report it with the lines below.\n', error);
  return 1;
}

// A reader such as `head` may close the pipe once it has enough. A file that was asked for is still finished.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE' && process.argv.some((word) => /^--out(=|$)/.test(word))) return;
  process.exit(
    error.code === 'EPIPE' ? 0 : exitCodeFor(new InputError(`The output could not be written: ${error.message}`)),
  );
});

main(process.argv.slice(2)).catch((error) => {
  process.exitCode = exitCodeFor(error);
});
