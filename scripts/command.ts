import { writeFileSync } from 'node:fs';
import type { Plugin } from 'esbuild';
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

/** Builds the command and its worker. Each `import()` gets a file of its own, so a run loads only what it uses. */
export async function buildCommand(): Promise<void> {
  await bundle({
    entryPoints: ['src/cli/main.ts', 'src/cli/worker.ts'],
    outdir: 'dist/command',
    splitting: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    // Names are kept, for the stack trace in a bug report.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 500,
    plugins: [withoutChildProcess],
    // For the CommonJS packages in the bundle, which require Node's own modules. Renamed, as fflate imports it too.
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  });
  writeFileSync('dist/cli.cjs', "#!/usr/bin/env node\nimport('./command/main.js');\n", { mode: 0o755 });
}
