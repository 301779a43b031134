import type { JSX } from 'preact';
import { type Shell, shellLine } from '../../core/shell.js';
import { exampleFile } from '../packed.js';
import { saveFile } from '../save.js';

const shells: [Shell, string][] = [
  ['sh', 'macOS and Linux'],
  ['cmd', 'Windows: Command Prompt'],
  ['powershell', 'Windows: PowerShell 7.3 or later'],
];

/** The command that gives the same result: one line, unless the shells need it in different ways. */
export function Command({ words, example }: { words: string[]; example: string | undefined }): JSX.Element {
  const lines = shells.map(([shell, name]) => ({ name, line: shellLine(words, shell) }));
  const isCommon = lines.every(({ line }) => line === lines[0]!.line);
  return (
    <div class="command">
      <h2>For the record</h2>
      <p class="help">
        This command gives the same result, in a folder that holds{' '}
        {example ? (
          <button type="button" class="quiet" onClick={() => saveFile(example, exampleFile(example))}>
            the example's file
          </button>
        ) : (
          'any files that it names'
        )}
        .
      </p>
      {lines
        .slice(0, isCommon ? 1 : undefined)
        .map(({ name, line }) => [
          !isCommon && <p class="help">{name}</p>,
          <code>{line.split(/(?<= )(--[a-z-]+)/).map((part, at) => (at % 2 ? <span>{part}</span> : part))}</code>,
        ])}
    </div>
  );
}
