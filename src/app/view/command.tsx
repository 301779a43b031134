import type { JSX } from 'preact';
import { type Shell, shellLine } from '../../core/shell.js';
import { typedSource } from '../form/typed-sheet.js';
import { exampleFile } from '../packed.js';
import { saveFile } from '../save.js';
import type { Session, Shown } from '../session.js';

const shells: [Shell, string][] = [
  ['sh', 'macOS and Linux'],
  ['cmd', 'Windows: Command Prompt'],
  ['powershell', 'Windows: PowerShell 7.3 or later'],
];

/** A file that the command names, and that only the page has. */
function heldFile(session: Session, { made }: Shown): { label: string; save(): void } | undefined {
  const { file, isExample } = session.form;
  if (isExample && file)
    return { label: "the example's file", save: () => saveFile(file.name, exampleFile(file.name)) };
  if (made?.origin?.source !== typedSource) return undefined;
  return { label: 'the sheet of your lines', save: () => session.exportModel(made.model, 'sheet', []) };
}

/** The command that gives the same result: one line, unless the shells need it in different ways. */
export function Command({ session, shown }: { session: Session; shown: Shown }): JSX.Element {
  const held = heldFile(session, shown);
  const lines = shells.map(([shell, name]) => ({ name, line: shellLine(shown.command, shell) }));
  const isCommon = lines.every(({ line }) => line === lines[0]!.line);
  return (
    <div class="command">
      <h2>For the record</h2>
      <p class="help">
        This command gives the same result, in a folder that holds{' '}
        {held ? (
          <button type="button" class="quiet" onClick={held.save}>
            {held.label}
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
