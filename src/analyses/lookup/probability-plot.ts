import type { Letters } from '../../model/parts.js';
import type { Index, Likelihood } from '../../model/schema.js';
import type { BaseRate } from '../../probability/base-rates.js';
import { evidenceAt } from '../../probability/evidence.js';
import type { Mark, Plot } from '../../report/plot.js';
import { baseRateText } from '../../scoring/phrases.js';

/** The axis of an index's scores: the reflected CRSS, or with no letters the raw score. */
export function scoreAxis(letters: Letters | null, domain: [number, number]): Plot['x'] {
  return letters
    ? { label: 'CRSS', domain, reflected: { above: letters.target, below: letters.contrast } }
    : { label: 'Score', domain };
}

/** The probability of the target along the score, with its 95% band where the model has one. The index must have a likelihood. */
export function probabilityPlot(
  { name, target, contrast, likelihood }: Pick<Index, 'name' | 'target' | 'contrast'> & { likelihood: Likelihood },
  letters: Letters | null,
  { rbr, source }: BaseRate,
  [from, to]: [number, number] = [-50, 50],
): Plot {
  const points = Array.from({ length: 201 }, (_, step) => {
    const crss = from + ((to - from) * step) / 200;
    return { crss, ...evidenceAt(likelihood, crss, rbr) };
  });
  const band: Mark[] =
    points[0]!.probabilityLower === null
      ? []
      : [
          {
            type: 'band',
            points: points.map((at) => [at.crss, at.probabilityLower!, at.probabilityUpper!]),
            series: 0,
          },
        ];
  return {
    id: `${name}-probability`,
    title: `${name}: probability of ${target}`,
    caption: `At ${baseRateText({ target, contrast, rbr, rbrSource: source })}.${band.length > 0 ? ' The band is the 95% interval.' : ''}`,
    x: scoreAxis(letters, [from, to]),
    y: { label: 'Probability', domain: [0, 1] },
    marks: [...band, { type: 'line', points: points.map((at) => [at.crss, at.probability!]), series: 0 }],
  };
}
