import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shellLine } from '../../src/core/shell.js';
import { scratchFolder } from '../support/cli.js';
import { oddWords } from '../support/odd-words.js';

// Outside Windows, PowerShell matches a * to files, so it runs in an empty folder.
const [folder, empty] = [scratchFolder(), scratchFolder()];

test.skipIf(!process.env.PWSH)('PowerShell passes any word on as it was, through a script such as npm installs', () => {
  const [echo, shim, pasted] = ['echo.cjs', 'diffdx.ps1', 'pasted.ps1'].map((name) => join(folder, name));
  const words = ['A,B', '0.1,0.3', '0.10', '007', '1e3', '-0.5', '-999', '--out', ...oddWords];
  writeFileSync(echo, 'console.log(JSON.stringify(process.argv.slice(2)))');
  writeFileSync(shim, `& "${process.execPath}" "${echo}" $args`);
  writeFileSync(pasted, `& "${shim}" ${shellLine(words, 'powershell')}`);
  const printed = execFileSync(process.env.PWSH, ['-NoProfile', '-File', pasted], { cwd: empty, encoding: 'utf8' });
  expect(JSON.parse(printed)).toEqual(words);
});
