import type { FallibleResult } from '../../accuracy/fallible/fallible.js';
import type { Varied, WhatIf } from '../../accuracy/fallible/what-if.js';
import type { Mark, Plot, Point } from '../../report/plot.js';
import { type Measure, methods } from './methods.js';

export function sideBySidePlot(result: FallibleResult, measure: Measure): Plot {
  const heightOf = (series: number): number => methods.length - series;
  const marks = methods.flatMap(({ key }, series): Mark[] => {
    const figure = result[key][measure.key];
    const y = heightOf(series);
    const span = (from: number | null, to: number | null, thick: boolean): Mark[] =>
      from === null || to === null
        ? []
        : [
            {
              type: 'segments',
              segments: [
                [
                  [from, y],
                  [to, y],
                ],
              ],
              thick,
              series,
            },
          ];
    const ends = figure.estimate === null ? [figure.from, figure.to] : [figure.estimate];
    const points = ends.flatMap((end): Point[] => (end === null ? [] : [[end, y]]));
    return [
      ...span(figure.lower, figure.upper, false),
      ...(figure.estimate === null ? span(figure.from, figure.to, true) : []),
      { type: 'dots', points, large: figure.estimate !== null, series },
    ];
  });
  const ticks = methods.map(({ name }, series) => ({ at: heightOf(series), label: name }));
  return {
    id: `${measure.key}-by-method`,
    title: `${measure.name} by each method`,
    caption:
      'Dots are estimates, bars are bounds, and thin lines are 95% confidence limits. Nothing outside 0 to 1 is drawn.',
    x: { label: measure.name, domain: [0, 1] },
    y: { label: '', domain: [0.5, methods.length + 0.5], ticks },
    marks,
  };
}

export function whatIfPlot(result: FallibleResult, varied: Varied, measure: Measure): Plot {
  const rows = result.whatIf[varied];
  const label = varied === 'referenceSensitivity' ? 'sensitivity' : 'specificity';
  const marks = methods.map(({ key, name }, series): Mark => {
    if (key === 'bounds' || key === 'boundsTestValidation') {
      const edges = (row: WhatIf): [number, number, number][] => {
        const ends = row[measure.key][key];
        return ends ? [[row[varied], ends.from, ends.to]] : [];
      };
      return { type: 'band', points: rows.flatMap(edges), series, label: name };
    }
    const points = rows.map((row): Point => [row[varied], row[measure.key][key]]);
    return { type: 'line', points, series, label: name };
  });
  return {
    id: `${measure.key}-by-reference-${label}`,
    title: `The test's ${measure.key}, if the reference's ${label} were different`,
    caption: 'The dashed line is the stated value. Sampling error is not shown.',
    x: { label: `Reference's ${label}` },
    y: { label: `Test's ${measure.key}`, domain: [0, 1] },
    marks: [...marks.slice(3), ...marks.slice(0, 3), { type: 'rule', x: result.stated[varied] }],
  };
}
