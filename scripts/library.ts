import { readFileSync } from 'node:fs';
import { bundle } from './bundle.js';

/** Builds the library. Its dependencies stay outside, where a user's audit and updates reach them. */
export async function buildLibrary(): Promise<void> {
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
    external: Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies),
  });

  const bundled = Object.keys(metafile!.inputs).find((path) => path.includes('node_modules/'));
  if (bundled) throw new Error(`The library uses ${bundled}. Add its package to "dependencies" in package.json.`);
}
