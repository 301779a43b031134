import { InputError } from '../../core/errors.js';
import { version } from '../../core/version.js';
import { listed } from '../../core/wording.js';
import { noticeTexts } from '../../model/notices.js';
import type { Index, Input, Term } from '../../model/schema.js';
import { type Markup, markup } from '../../report/markup.js';
import { htmlPage } from '../../report/page.js';
import { ruleText } from '../../scoring/validity.js';
import { allowedText, type Source, scaleScoreNotes } from '../entries.js';
import { answersTo, isPointScore, isZeroOrOne } from './answers.js';
import { totalsTable } from './totals.js';

const style = `
@page { margin: 11mm; }
body { max-width: 188mm; margin: 0 auto; font: 10pt/1.3 Arial, Helvetica, sans-serif; color: #000; background: #fff; }
@media screen { section { margin: 12mm 4mm; overflow-x: auto; } }
section + section { break-before: page; }
h1 { margin: 0; font-size: 15pt; }
h2 { margin: 3.5mm 0 1mm; font-size: 11pt; }
h1, p, li, .lines { overflow-wrap: anywhere; }
p, ul { margin: 1.2mm 0; }
table { width: 100%; border-collapse: collapse; }
tr { break-inside: avoid; }
small, .notes, footer { font-size: 8pt; font-weight: normal; }
.blanks { display: flex; gap: 6mm; margin-top: 4mm; }
.blanks span { flex: 1; border-bottom: 0.5pt solid; }
.blanks span:first-child { flex: 3; }
.cautions { padding: 1.2mm 2mm 1.2mm 6mm; border: 1pt solid; font-size: 9pt; }
.lines th, .lines td { padding: 1.2mm 2mm 1.2mm 0; border-top: 0.5pt solid #888; text-align: left; }
.lines tbody th { width: 34%; }
.lines td div { display: flex; flex-wrap: wrap; gap: 1mm 4mm; }
.lines label { min-width: 46%; display: flex; align-items: center; gap: 1.5mm; }
.lines label b { white-space: nowrap; }
.lines input { flex: none; width: 4mm; height: 4mm; margin: 0; appearance: none; border: 1pt solid #000; }
.lines input:checked { border-width: 2mm; }
.lines .blank { width: 14mm; padding: 0; border: 0.5pt solid; }
.lines tfoot th { padding-block: 2mm; text-align: right; }
.lines tfoot .blank { border-width: 1.5pt; }
.totals { font-size: 9pt; line-height: 1.2; font-variant-numeric: tabular-nums; }
.totals th, .totals td { padding: 0.25mm 0.8mm; text-align: left; }
.totals tbody td { white-space: nowrap; }
.totals thead th { vertical-align: bottom; }
.totals th[scope="colgroup"] { border-left: 0.5pt solid #888; }
.totals tbody tr { border-top: 0.5pt solid #bbb; }
.totals small { font-size: 7pt; color: #333; }`;

/** A page to print for each index that is made only of conditions: its lines, boxes to tick, and what each total means. */
export function scoreCardPage(source: Source): string {
  const { model } = source;
  const other = model.indices.filter((index) => !isPointScore(index)).map(({ name }) => name);
  if (other.length > 0)
    throw new InputError(
      `A score card needs a score whose every line is a condition to tick, but ${listed(other)} ${other.length > 1 ? 'have' : 'has'} weights per unit. Print a lookup table or use the calculator.`,
    );
  return htmlPage(
    { title: `${model.name}: score card`, policy: "default-src 'none'; style-src 'unsafe-inline'", style },
    markup`<main>${model.indices.length === 0 && markup`<p>This model holds no index, so there is no score card.</p>`}${model.indices.map((index, at) => card(source, index, at))}</main>`,
  );
}

function card(source: Source, index: Index, place: number): Markup {
  const { model } = source;
  const { name, target, contrast, formula } = index;
  const inputs = [...new Set(formula.terms.map(({ input }) => input))].map(
    (used) => model.inputs.find((own) => own.name === used)!,
  );
  const cautions = [
    ...noticeTexts(model),
    ...scaleScoreNotes(model),
    ...noticeTexts(index),
    ...(model.validity.length > 0
      ? [`Do not score a protocol with ${listed(model.validity.map(ruleText), Infinity, 'or')}.`]
      : []),
  ];
  return markup`<section>
<h1>${name}: ${target} or ${contrast}?</h1>
<p>${model.name}. A higher total points to ${target}.</p>
<p class="blanks"><span>Patient</span><span>Date</span></p>
<h2>Tick one box on each line, and add the points</h2>
<table class="lines">
<tbody>
${inputs.map((input, at) => line(input, formula.terms, `line-${place}-${at}`))}${
  !!formula.intercept &&
  markup`<tr><th scope="row">Every patient</th><td></td><td class="blank">${formula.intercept}</td></tr>`
}</tbody>
<tfoot><tr><td><small>If any answer is unknown, there is no total.</small></td><th scope="row">Total</th><td class="blank"></td></tr></tfoot>
</table>
<h2>What the total means</h2>
${totalsTable(source, index)}
${cautions.length > 0 && markup`<ul class="cautions">${cautions.map((text) => markup`<li>${text}</li>`)}</ul>`}
<footer>Made with diffdx ${version}.</footer>
</section>`;
}

function line(input: Input, terms: readonly Term[], group: string): Markup {
  const own = terms.filter((term) => term.input === input.name);
  const about = [input.label, !input.levels && !isZeroOrOne(input, own) && allowedText(input)]
    .filter(Boolean)
    .join('; ');
  const boxes = answersTo(input, own).map(
    ({ text, points }) =>
      markup`<label><input type="radio" name="${group}"><span>${text}:</span> <b>${points} ${Math.abs(points) === 1 ? 'point' : 'points'}</b></label>`,
  );
  return markup`<tr><th scope="row">${input.name} <small>${about}</small></th><td><div>${boxes}</div></td><td class="blank"></td></tr>\n`;
}
