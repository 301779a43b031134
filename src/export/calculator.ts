import { version } from '../core/version.js';
import { policy, script, style } from '../generated/calculator.js';
import { noticeTexts } from '../model/notices.js';
import { Markup, markup } from '../report/markup.js';
import { dataElement, htmlPage } from '../report/page.js';
import type { CalculatorState } from './calculator-state.js';
import type { Source } from './entries.js';

/** One offline page that scores a patient with the library's own code, which is bundled from src/calculator. It starts from `state`. */
export function calculatorPage({ model, rates }: Source, state?: Partial<CalculatorState>): string {
  // The page may be handed on, so it holds only what scoring needs.
  const indices = model.indices.map((index) => ({
    ...index,
    evidence: index.evidence && { ...index.evidence, cuts: undefined },
  }));
  const source: Source = { model: { ...model, indices, provenance: [] }, rates };
  const content =
    indices.length === 0
      ? markup`<main><p>This model holds no index, so there is nothing to calculate.</p></main>`
      : markup`<main><noscript>The calculator needs JavaScript. Open this file in a web browser.</noscript></main>
${dataElement('source', { ...source, state })}
<script>${new Markup(script)}</script>`;
  return htmlPage(
    { title: `${model.name}: calculator`, policy, style },
    markup`<header><h1>${model.name}</h1>${model.notices.length > 0 && markup`<p class="notice">${noticeTexts(model).join(' ')}</p>`}</header>
${content}
<footer>This page stores nothing and sends nothing. Made with diffdx ${version}.</footer>`,
  );
}
