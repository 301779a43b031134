import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { type BuildOptions, type BuildResult, build, type Plugin } from 'esbuild';

const bundledPackages = new Set<string>();

/** After the encoding, jschardet guesses the language. We never ask for it, and it unpacks 20 MB of tables for any file. */
const withoutLanguages: Plugin = {
  name: 'without languages',
  setup(build) {
    build.onLoad({ filter: /jschardet[\\/]build[\\/]pipeline[\\/]language\.js$/ }, () => ({
      contents: 'export const fillLanguages = (bytes, results) => results;',
    }));
  },
};

/** stdlib tests for generators with `eval`, which the pages' policy blocks. Every runtime that we support has them. */
const withoutEval: Plugin = {
  name: 'without eval',
  setup(build) {
    build.onLoad({ filter: /@stdlib[\\/]assert-has-generator-support[\\/]lib[\\/]index\.js$/ }, () => ({
      contents: 'module.exports = () => true;',
    }));
  },
};

/** Runs esbuild with the project's settings, and notes which packages went in. */
export async function bundle(options: BuildOptions): Promise<BuildResult> {
  const result = await build({
    bundle: true,
    format: 'esm',
    target: 'es2022',
    legalComments: 'none',
    logLevel: 'warning',
    ...options,
    plugins: [withoutLanguages, withoutEval, ...(options.plugins ?? [])],
    metafile: true,
  });
  for (const path of Object.keys(result.metafile.inputs)) {
    const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0];
    if (folder) bundledPackages.add(folder.replace(/^\(disabled\):/, ''));
  }
  return result;
}

/** The licences of all bundled packages; those that share a text are listed above one copy of it. */
export function thirdPartyLicences(): string {
  const namesByText = new Map<string, string[]>();
  for (const folder of [...bundledPackages].sort()) {
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    const text = file ? readFileSync(`${folder}/${file}`, 'utf8').trim() : `Licence: ${license}`;
    namesByText.set(text, [...(namesByText.get(text) ?? []), name]);
  }
  return [...namesByText].map(([text, names]) => `${names.join('\n')}\n\n${text}\n`).join(`\n${'='.repeat(80)}\n\n`);
}

/** One entry point as a script or a style sheet for a page. */
export async function minified(entry: string): Promise<string> {
  const { outputFiles } = await bundle({ entryPoints: [entry], format: 'iife', minify: true, write: false });
  return outputFiles![0]!.text;
}

/** How a page's security policy allows this very script or style. */
export function policyHash(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}
