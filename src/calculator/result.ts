import { probabilityPlot } from '../analyses/lookup/probability-plot.js';
import { probability } from '../core/wording.js';
import { likelihoodOf } from '../model/parts.js';
import type { Input } from '../model/schema.js';
import type { Span } from '../model/span.js';
import { type Markup, markup } from '../report/markup.js';
import { renderPlot } from '../report/svg.js';
import { interpret } from '../scoring/interpret.js';
import { differentialHeadline, differentialLimits } from '../scoring/interpret-differential.js';
import { rawSpan } from '../scoring/lookup-scores.js';
import {
  likelihoodRatioText,
  probabilityLimits,
  rawText,
  riskText,
  sharesText,
  uncheckedText,
} from '../scoring/phrases.js';
import type { Assessment, PairAssessment } from './assess.js';
import { differentialView } from './bars.js';
import { cautionNotices, waiting } from './notices.js';
import { crssScale } from './scale.js';

const nothingToRank = 'There is nothing to rank. Leave at least two diagnoses that an index tells apart.';

/** The result in a line, with every caution, for a screen reader and for the foot of a phone's screen. */
export function summaryLine(assessment: Assessment): string {
  if (assessment.kind === 'nothingToRank') return nothingToRank;
  const { fault } = assessment.kind === 'joint' ? assessment.differential : assessment.score;
  if (fault?.kind === 'incomplete') return '';
  if (assessment.kind === 'joint') {
    const { differential, use } = assessment;
    return [differentialHeadline(differential), !fault && differentialLimits(use)].filter(Boolean).join(' ');
  }
  const { summary, steps } = interpret(assessment.score, assessment.use);
  return (fault ? [summary, steps.at(-1)!.text] : [uncheckedText(assessment.score.validity), summary])
    .filter(Boolean)
    .join(' ');
}

export function resultView(assessment: Assessment, inputs: readonly Input[]): Markup {
  if (assessment.kind === 'nothingToRank') return markup`<p class="waiting">${nothingToRank}</p>`;
  return assessment.kind === 'joint' ? differentialView(assessment) : pairView(assessment, inputs);
}

function pairView(assessment: PairAssessment, inputs: readonly Input[]): Markup {
  const { score, use, index } = assessment;
  const { summary, steps } = interpret(score, use);
  const top = markup`<h2>${use.target} or ${use.contrast} <small>${use.name}</small></h2>
${use.notices.map((text) => markup`<p class="notice">${text}</p>`)}`;
  const source = markup`<p class="help">${likelihoodOf(index).kind !== 'none' && `Likelihood ratios and probabilities come from ${index.evidence!.source}.`}</p>`;
  if (score.fault?.kind === 'incomplete') return markup`${top}${waiting(steps.at(-1)!.text)}`;
  if (score.status !== 'scored')
    return markup`${top}<p class="notice refusal"><b>${summary}</b> ${steps.at(-1)!.text}</p>`;

  const { crss } = score;
  const span = Math.abs(crss!) > 50 ? 100 : 50;
  const reach = Math.max(span, 1.05 * Math.abs(crss!));
  const domain: Span | undefined = crss === null ? rawSpan(inputs, index) : [-reach, reach];
  return markup`${top}${cautionNotices(score)}
${figures(assessment)}
${(crss !== null || score.probability !== null) && markup`<div class="charts">${crss !== null && crssScale(use, crss, span)}${curve(assessment, domain)}</div>`}
<ol class="steps">${steps.map(({ title, text }) => markup`<li><b>${title}.</b> ${text}</li>`)}</ol>${source}`;
}

function figures({ score, use }: PairAssessment): Markup {
  const figure = (name: string, value: string, note: string | null = null): Markup =>
    markup`<div><dt>${name}</dt><dd>${value}</dd>${note && markup`<dd class="help">${note}</dd>`}</div>`;
  const { probability: p, likelihoodRatio: ratio } = score;
  const limits = probabilityLimits(score);
  const { publishedRisk: risk } = score;
  const published =
    risk !== undefined &&
    figure(
      `Published risk of ${use.target}`,
      risk === null ? '–' : riskText(risk),
      risk === null ? 'no single figure for this score' : "in the source's population",
    );
  const probabilities =
    p === null
      ? !(published && ratio === null) &&
        figure('Probability', '–', ratio === null ? 'not available' : 'needs local base rates')
      : [
          figure(`Probability of ${use.target}`, probability(p), limits && `95% CI ${limits}`),
          figure(
            `Probability of ${use.contrast}`,
            probability(1 - p),
            `base rates ${sharesText(use.rbr!).join(' to ')}`,
          ),
        ];
  const subindices = score.subindices.map(({ name, group, label, raw }) =>
    figure(`${name}, for ${group}`, label ?? '–', `raw ${rawText(raw)}${label === null ? ', no CRSS' : ''}`),
  );
  return markup`<dl class="figures large">${score.label === null ? figure('Score', rawText(score.raw!)) : figure('Standard score (CRSS)', score.label, `raw ${rawText(score.raw!)}`)}${published}${probabilities}</dl>
<dl class="figures">${ratio !== null && figure('Likelihood ratio', likelihoodRatioText(ratio), `${use.letters.target} over ${use.letters.contrast}`)}${subindices}</dl>`;
}

function curve({ score, use, index }: PairAssessment, domain: Span | undefined): Markup | false {
  if (score.probability === null || !domain) return false;
  const at = score.crss ?? score.raw!;
  const plot = probabilityPlot(
    { ...index, likelihood: likelihoodOf(index) },
    score.crss === null ? null : use.letters,
    { rbr: use.rbr!, source: use.rbrSource! },
    [Math.min(at, domain[0]), Math.max(at, domain[1])],
  );
  plot.marks.push({ type: 'rule', x: at });
  plot.marks.push({ type: 'dots', points: [[at, score.probability]], large: true, series: 6 });
  const band = score.probabilityLower === null ? '' : ' The band is the 95% interval.';
  return markup`<figure>${renderPlot({ ...plot, aspect: 0.4 })}<figcaption class="help">The probability of ${use.target} at each score. The dot is the patient.${band}</figcaption></figure>`;
}
