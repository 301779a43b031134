import { type Markup, markup } from '../report/markup.js';
import { uncheckedText } from '../scoring/phrases.js';
import type { PatientScore } from '../scoring/scorer.js';

export function waiting(problem: string): Markup {
  return markup`<p class="waiting">The result appears once every score is entered.<br><small>${problem}</small></p>`;
}

/** The doubts about a scored patient's values. */
export function cautionNotices({ validity, caution }: Pick<PatientScore, 'validity' | 'caution'>): Markup {
  return markup`${[uncheckedText(validity), caution].map((text) => text && markup`<p class="notice">${text}</p>`)}`;
}
