import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { type Plugin, transform } from 'esbuild';
import { bundle } from './bundle.js';

/** Commander needs child_process only for subcommands that are programs of their own, and it is slow to load. */
const withoutChildProcess: Plugin = {
  name: 'without child_process',
  setup(build) {
    build.onResolve({ filter: /child_process$/ }, ({ importer }) =>
      /[\\/]commander[\\/]lib/.test(importer) ? { path: 'unused', namespace: 'empty' } : undefined,
    );
    build.onLoad({ filter: /^unused$/, namespace: 'empty' }, () => ({ contents: '' }));
  },
};

/** A large table is read far sooner from a string, and only when it is first needed, than from a literal. */
const tablesAsText: Plugin = {
  name: 'tables as text',
  setup(build) {
    build.onLoad({ filter: /node_modules.*\.json$/ }, ({ path }) => ({
      contents: `module.exports = JSON.parse(${JSON.stringify(readFileSync(path, 'utf8'))});`,
    }));
  },
};

// Names are kept, for the stack trace in a bug report.
const style = { platform: 'node', minifyWhitespace: true, minifySyntax: true, lineLimit: 500 } as const;

/** Builds the command and its worker. Each `import()` gets a file of its own, so a run loads only what it uses. */
export async function buildCommand(): Promise<void> {
  const { outputFiles } = await bundle({
    ...style,
    entryPoints: ['src/cli/main.ts', 'src/cli/worker.ts'],
    outdir: 'dist/command',
    splitting: true,
    write: false,
    mainFields: ['module', 'main'],
    plugins: [withoutChildProcess, tablesAsText],
  });
  // esbuild splits only ES modules, but Node loads CommonJS a fifth sooner.
  mkdirSync('dist/command', { recursive: true });
  writeFileSync('dist/command/package.json', '{ "type": "commonjs" }\n');
  for (const { path, text } of outputFiles!) {
    const { code } = await transform(text, {
      ...style,
      format: 'cjs',
      supported: { 'dynamic-import': false },
      define: { 'import.meta.url': 'moduleUrl' },
      banner: text.includes('import.meta.url')
        ? '"use strict"; const moduleUrl = require("node:url").pathToFileURL(__filename).href;'
        : '"use strict";',
    });
    writeFileSync(path, code);
  }
  writeFileSync('dist/cli.cjs', "#!/usr/bin/env node\nrequire('./command/main.js');\n", { mode: 0o755 });
}
