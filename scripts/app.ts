import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { Packed } from '../src/app/packed.js';
import { Markup, markup } from '../src/report/markup.js';
import { htmlPage } from '../src/report/page.js';
import { reportStyles } from '../src/report/styles.js';
import { minified, policyHash, thirdPartyLicences } from './bundle.js';

/** As `src/app/loader.ts` unpacks it. */
function packedElement(id: string, text: string): Markup {
  return markup`<script type="application/gzip" id="${id}">${gzipSync(text, { level: 9 }).toString('base64')}</script>`;
}

/** The browser app as one page that holds its script, styles, examples and licences. */
export async function appPage(): Promise<string> {
  const [loader, script] = [await minified('src/app/loader.ts'), await minified('src/app/main.ts')];
  const style = reportStyles + (await minified('src/app/styles/index.css'));
  const examples = readdirSync('data').filter((name) => /^synthetic-.*\.csv$/.test(name));
  const packed: Packed = {
    examples: Object.fromEntries(examples.map((name) => [name, readFileSync(`data/${name}`, 'utf8')])),
    licences: `diffdx\n\n${readFileSync('LICENSE', 'utf8')}\n${thirdPartyLicences()}`,
  };
  // A frame inherits its page's policy. The calculator's script exists only once the build has begun.
  const { script: calculator } = await import('../src/generated/calculator.js');
  const hashes = [loader, script, calculator].map(policyHash);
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
${packedElement('program', script)}
${packedElement('packed', JSON.stringify(packed))}
<script>${new Markup(loader)}</script>`,
  );
}
