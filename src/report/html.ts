import { worded } from '../core/message.js';
import { requireOutputOf } from '../core/shapes.js';
import { version } from '../core/version.js';
import { type Markup, markup } from './markup.js';
import { htmlPage } from './page.js';
import type { Block, Report } from './report.js';
import { reportStyles } from './styles.js';
import { renderPlot } from './svg.js';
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
export function renderArticle({ title, subtitle, blocks }: Report): Markup {
  const links = blocks.flatMap((block, at) =>
    block.type === 'heading' && block.level === 1 ? [markup`<a href="#section-${at}">${block.text}</a>`] : [],
  );
  return markup`<article class="report">
<h1>${title}</h1>
${subtitle && markup`<p class="subtitle">${subtitle}</p>`}
${links.length > 3 && markup`<nav aria-label="Contents">${links}</nav>`}
${blocks.map((block, at) => markup`${renderBlock(block, at)}\n`)}
<p class="small">Made with diffdx ${version}.</p>
</article>`;
}

function renderBlock(block: Block, at: number): Markup {
  switch (block.type) {
    case 'heading':
      return block.level === 1 ? markup`<h2 id="section-${at}">${block.text}</h2>` : markup`<h3>${block.text}</h3>`;
    case 'paragraph':
      return markup`<p>${worded(block.text)}</p>`;
    case 'note':
      return markup`<div class="note ${block.tone}">${block.title && markup`<p><strong>${block.title}</strong></p>`}<p>${worded(block.text)}</p></div>`;
    case 'list':
      return markup`<ul>${block.items.map((item) => markup`<li>${worded(item)}</li>`)}</ul>`;
    case 'table':
      return renderTable(block.table);
    case 'plots':
      return markup`<div class="plots">${block.plots.map(
        (plot) =>
          markup`<figure><figcaption>${plot.title}</figcaption>${renderPlot(plot)}<p class="small">${plot.caption}</p></figure>`,
      )}</div>`;
  }
}

function renderTable({ title, notes, shown }: ReportTable): Markup {
  const align = shown.numeric.map((numeric) => numeric && markup` class="number"`);
  // A table wider than the screen scrolls, which a keyboard can do only if the table takes focus.
  return markup`<figure><figcaption>${title}</figcaption><div class="scroll" tabindex="0" role="group" aria-label="${title}"><table>
<thead><tr>${shown.headers.map((header, at) => markup`<th scope="col"${align[at]}>${header}</th>`)}</tr></thead>
<tbody>${shown.rows.map((row) => markup`<tr>${row.map((cell, at) => markup`<td${align[at]}>${cell}</td>`)}</tr>\n`)}</tbody>
</table></div>${notes.map((text) => markup`<p class="small">${worded(text)}</p>`)}</figure>`;
}
