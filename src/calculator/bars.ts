import { listed, probability } from '../core/wording.js';
import { differentialScope } from '../model/differential.js';
import { type Markup, markup } from '../report/markup.js';
import { decidingSteps, differentialHeadline, differentialLimits } from '../scoring/interpret-differential.js';
import { shareText } from '../scoring/phrases.js';
import type { JointAssessment } from './assess.js';
import { breakable } from './breakable.js';
import { cautionNotices, waiting } from './notices.js';

/** All the diagnoses in order, each with a bar for its probability. */
export function differentialView({ differential, use }: JointAssessment): Markup {
  const { fault, diagnoses } = differential;
  const limits = differentialLimits(use);
  const top = markup`<h2>Which of these ${use.diagnoses.length} diagnoses?</h2>
${use.setAside.length > 0 && markup`<p>Set aside: ${listed(use.setAside, 26)}.</p>`}
${limits && markup`<p class="notice">${limits}</p>`}`;
  if (fault?.kind === 'incomplete') return markup`${top}${waiting(fault.problem)}`;
  if (fault) return markup`${top}<p class="notice refusal">${differentialHeadline(differential)}</p>`;
  const rates = new Map(use.diagnoses.map(({ name, baseRate }) => [name, baseRate]));
  const bar = ({ name, probability: p }: (typeof diagnoses)[number]): Markup =>
    markup`<tr><th scope="row">${breakable(name)}</th>
<td class="bar"><svg aria-hidden="true"><rect width="100%" height="100%"/><rect width="${(100 * p!).toFixed(1)}%" height="100%"/></svg></td>
<td><b>${probability(p!)}</b></td><td>${shareText(rates.get(name)!)}</td></tr>`;
  const ranks =
    use.withoutBaseRate.length > 0
      ? markup`<ol class="ranks">${diagnoses.map(({ name }) => markup`<li>${name}</li>`)}</ol>
<p class="help">The order is that of the evidence alone, as if all were equally common. Probabilities need a local base rate for each diagnosis.</p>`
      : markup`<table class="bars"><thead><tr><th scope="col">Diagnosis</th><th scope="col" colspan="2">Probability</th><th scope="col">Base rate</th></tr></thead>
<tbody>${diagnoses.map(bar)}</tbody></table>`;
  return markup`${top}${cautionNotices(differential)}${ranks}
<ul class="steps">${decidingSteps(differential).map(({ title, text }) => markup`<li><b>${title}:</b> ${text}</li>`)}</ul>
<p class="help">${differentialScope}</p>`;
}
