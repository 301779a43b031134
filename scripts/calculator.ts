import { writeFileSync } from 'node:fs';
import { minified, policyHash } from './bundle.js';

/** Writes src/generated/calculator.ts: the page's script and style, and the policy that allows those two alone. */
export async function bundleCalculator(): Promise<void> {
  const [script, style] = await Promise.all(
    ['src/calculator/main.ts', 'src/calculator/styles/all.css'].map(async (entry) => (await minified(entry)).trim()),
  );
  const policy = `default-src 'none'; script-src ${policyHash(script!)}; style-src ${policyHash(style!)}; base-uri 'none'; form-action 'none'`;
  const lines = Object.entries({ script, style, policy }).map(
    ([name, text]) => `export const ${name}: string = ${JSON.stringify(text)};\n`,
  );
  writeFileSync('src/generated/calculator.ts', lines.join(''));
}
