import { readFileSync } from 'node:fs';
import { bundle } from './bundle.js';

/** Declared like the others, but bundled: its CommonJS parts require ES modules, which Node 22 cannot do before 22.12. */
const inside = 'ml-regression';

/** Builds the library. Its dependencies stay outside, where a user's audit and updates reach them. */
export async function buildLibrary(): Promise<void> {
  const dependencies = Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies);
  const { metafile } = await bundle({
    // Code goes to a file of its own for each set of entry points that shares it. So index.js only re-exports, and a
    // user's bundler can take scoring, or the built-in model, and drop the rest.
    entryPoints: {
      index: 'src/index.ts',
      'library/all': 'src/index.ts',
      'library/score': 'src/scoring/score.ts',
      'library/mmpi-2-rf': 'src/model/built-in.ts',
    },
    outdir: 'dist',
    chunkNames: 'library/[name]-[hash]',
    splitting: true,
    platform: 'browser',
    external: dependencies.filter((name) => name !== inside),
  });

  const bundled = Object.entries(metafile!.inputs)
    .flatMap(([path, { imports }]) => (path.includes('node_modules/') ? [] : imports))
    .find(({ path, original }) => path.includes('node_modules/') && original !== inside)?.path;
  if (bundled) throw new Error(`The library uses ${bundled}. Add its package to "dependencies" in package.json.`);
}
