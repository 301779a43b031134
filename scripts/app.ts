import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import type { Packed } from '../src/app/packed.js';
import { Markup, markup } from '../src/report/markup.js';
import { dataElement, htmlPage } from '../src/report/page.js';
import { reportStyles } from '../src/report/styles.js';
import { bundle, thirdPartyLicences } from './bundle.js';

async function minified(entry: string): Promise<string> {
  const { outputFiles } = await bundle({ entryPoints: [entry], format: 'iife', minify: true, write: false });
  return outputFiles![0]!.text;
}

/** The browser app as one page that holds its script, styles, examples and licences. */
export async function appPage(): Promise<string> {
  // esbuild escapes "</script", but "<!--" would also change how the page is parsed.
  const script = (await minified('src/app/main.ts')).replaceAll('<!--', '\\x3C!--');
  const style = reportStyles + (await minified('src/app/styles/index.css'));
  const examples = readdirSync('data').filter((name) => /^synthetic-.*\.csv$/.test(name));
  const packed: Packed = {
    examples: Object.fromEntries(examples.map((name) => [name, readFileSync(`data/${name}`, 'utf8')])),
    licences: `diffdx\n\n${readFileSync('LICENSE', 'utf8')}\n${thirdPartyLicences()}`,
  };
  // A frame inherits its page's policy. The calculator's script exists only once the build has begun.
  const { script: calculator } = await import('../src/generated/calculator.js');
  const hashes = [script, calculator].map((text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`);
  const policy = [
    "default-src 'none'",
    `script-src ${hashes.join(' ')} 'wasm-unsafe-eval'`,
    'worker-src blob:',
    // To draw figures as PNG.
    'img-src data:',
    "style-src 'unsafe-inline'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
  return htmlPage(
    { title: 'diffdx', policy, style },
    markup`<div id="app"><p>diffdx needs a current Chrome, Edge, Firefox or Safari, with JavaScript. If this is a preview, save the file and open it in one of those.</p></div>
${dataElement('packed', packed)}
<script>${new Markup(script)}</script>`,
  );
}
