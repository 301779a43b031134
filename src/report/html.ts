import { type Message, worded } from '../core/message.js';
import { requireOutputOf } from '../core/shapes.js';
import { version } from '../core/version.js';
import { sum } from '../numeric/summary.js';
import { columnWidths } from './column-widths.js';
import { drawingsOf } from './figures.js';
import { type Fold, folded, type Placed } from './folds.js';
import { pageBlocks } from './manuscript.js';
import { type Markup, markup } from './markup.js';
import { splitAtNames } from './names.js';
import { htmlPage } from './page.js';
import { type Provenance, provenanceLines, provenanceTitle } from './provenance.js';
import type { Report } from './report.js';
import { reportStyles } from './styles.js';
import type { ReportTable } from './table.js';

/**
 * A report as one HTML page. It needs no other file, and its security policy forbids scripts and network requests.
 *
 * @example
 * writeFileSync('report.html', renderHtml(presentScore(score(mmpi2rf, patients))));
 */
export function renderHtml(report: Report): string {
  requireOutputOf('a presenter such as presentRoc', report, ['title', 'blocks']);
  return htmlPage(
    {
      title: report.title,
      policy: "default-src 'none'; style-src 'unsafe-inline'",
      style: `main { max-width: 64rem; margin: 2rem auto; padding: 0 1rem; }${reportStyles}`,
    },
    markup`<main>${renderArticle(report)}</main>`,
  );
}

/** A report's content, for a page that has `reportStyles`. */
export function renderArticle(report: Report): Markup {
  const { title, subtitle, provenance } = report;
  const blocks = pageBlocks(report);
  const links = blocks.flatMap((block, at) =>
    block.type === 'heading' && block.level === 1 ? [markup`<a href="#section-${at}">${block.text}</a>`] : [],
  );
  return markup`<article class="report">
<h1>${title}</h1>
${subtitle && markup`<p class="subtitle">${subtitle}</p>`}
${links.length > 3 && markup`<nav aria-label="Contents">${links}</nav>`}
${folded(blocks).map((part) => markup`${'block' in part ? renderBlock(part) : renderFold(part)}\n`)}
${provenance ? renderProvenance(provenance) : markup`<p class="small">Made with diffdx ${version}.</p>`}
</article>`;
}

/** The content follows its `details` element, as no style can make every browser print the inside of a closed one. */
function renderFold({ heading, content }: Fold): Markup {
  const titles = content.flatMap(({ block }) => (block.type === 'table' ? [block.table.title] : []));
  const warns = content.some(({ block }) => block.type === 'note' && ['caution', 'bad'].includes(block.tone));
  const summary = heading ? renderBlock(heading) : markup`<span>${titles.join('; ')}</span>`;
  return markup`<details${warns && markup` open`}><summary>${summary}</summary></details><div class="folded">${content.map(renderBlock)}</div>`;
}

function renderProvenance(provenance: Provenance): Markup {
  const lines = provenanceLines(provenance).map(([label, text]) => markup`<dt>${label}</dt><dd>${text}</dd>`);
  return markup`<h2>${provenanceTitle}</h2><dl>${lines}</dl>`;
}

function prose(text: Message): Markup {
  const parts = splitAtNames(worded(text));
  return markup`${parts.map((part, at) => (at % 2 ? markup`<span class="name">${part}</span>` : part))}`;
}

function renderBlock({ block, at }: Placed): Markup {
  switch (block.type) {
    case 'heading':
      return block.level === 1 ? markup`<h2 id="section-${at}">${block.text}</h2>` : markup`<h3>${block.text}</h3>`;
    case 'paragraph':
      return markup`<p>${prose(block.text)}</p>`;
    case 'note':
      return markup`<div class="note ${block.tone}">${block.title && markup`<p><strong>${block.title}</strong></p>`}<p>${prose(block.text)}</p></div>`;
    case 'list': {
      const items = block.items.map((item) => markup`<li>${prose(item)}</li>`);
      return block.numbered ? markup`<ol>${items}</ol>` : markup`<ul>${items}</ul>`;
    }
    case 'table':
      return renderTable(block.table);
    default:
      return markup`<div class="${block.type === 'plots' ? 'plots' : 'diagram'}">${drawingsOf(block).map(
        ({ title, svg, caption }) =>
          markup`<figure><figcaption>${title}</figcaption>${svg}<p class="small">${caption}</p></figure>`,
      )}</div>`;
  }
}

function renderTable({ title, notes, shown }: ReportTable): Markup {
  const align = shown.numeric.map((numeric) => numeric && markup` class="number"`);
  // On paper, the type shrinks until a table this many ems wide fits.
  const ems = Math.ceil(sum(columnWidths(shown).map(({ least }) => least)));
  // A table wider than the screen scrolls, which a keyboard can do only if the table takes focus.
  return markup`<figure><figcaption>${title}</figcaption><div class="scroll" tabindex="0" role="group" aria-label="${title}"><table style="--ems: ${ems}">
<thead><tr>${shown.headers.map((header, at) => markup`<th scope="col"${align[at]}>${prose(header)}</th>`)}</tr></thead>
<tbody>${shown.rows.map((row) => markup`<tr>${row.map((cell, at) => markup`<td${align[at]}>${prose(cell)}</td>`)}</tr>\n`)}</tbody>
</table></div>${notes.map((text) => markup`<p class="small">${prose(text)}</p>`)}</figure>`;
}
