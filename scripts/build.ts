// Builds dist/. The command and the pages bundle their dependencies, to start quickly and to work as one file.

import { execSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { appPage } from './app.js';
import { thirdPartyLicences } from './bundle.js';
import { bundleCalculator } from './calculator.js';
import { buildCommand } from './command.js';
import { compileKernel } from './kernels.js';
import { buildLibrary } from './library.js';

rmSync('dist', { recursive: true, force: true });
mkdirSync('src/generated', { recursive: true });
await compileKernel('lasso-kernel', 'src/lasso/kernel/index.as.ts');
await bundleCalculator();

await Promise.all([buildLibrary(), buildCommand()]);
writeFileSync('dist/app.html', await appPage());

writeFileSync('dist/THIRD-PARTY-LICENSES.txt', thirdPartyLicences());
execSync('tsc -p tsconfig.types.json', { stdio: 'inherit' });
