import type { LatentResult, Trace } from '../../accuracy/latent/result.js';
import type { Estimate } from '../../numeric/estimate.js';
import type { Mark, Plot, Point } from '../../report/plot.js';

interface Series {
  label?: string;
  /** One for each row. */
  estimates: Estimate[];
}

function intervalPlot(id: string, title: string, axis: string, rows: string[], series: Series[]): Plot {
  const marks = series.flatMap(({ label, estimates }, place): Mark[] => {
    const y = (row: number): number => rows.length - row + 0.25 * ((series.length - 1) / 2 - place);
    const ends = ({ lower, upper }: Estimate, row: number): [Point, Point] => [
      [lower, y(row)],
      [upper, y(row)],
    ];
    return [
      { type: 'segments', segments: estimates.map(ends), series: place },
      { type: 'dots', points: estimates.map(({ estimate }, row): Point => [estimate, y(row)]), series: place, label },
    ];
  });
  const ticks = rows.map((label, row) => ({ at: rows.length - row, label }));
  return {
    id,
    title,
    caption: 'Dots are posterior medians, and lines are 95% credible intervals.',
    x: { label: axis, domain: [0, 1] },
    y: { label: '', domain: [0.5, rows.length + 0.5], ticks },
    marks,
    aspect: Math.max(0.4, 0.09 * rows.length),
  };
}

export function accuracyPlots({ tests, dependence }: LatentResult): Plot[] {
  const names = tests.map(({ name }) => name);
  return (['sensitivity', 'specificity'] as const).map((measure) => {
    const among = measure === 'sensitivity' ? 'diseased' : 'healthy';
    const estimates = tests.map((test) => test[measure]);
    const series = dependence.some((each) => each.among === among && each.measure === 'sd')
      ? [
          { label: 'Average over patients', estimates },
          { label: 'Median person', estimates: tests.map((test) => test.medianPerson[measure]) },
        ]
      : [{ estimates }];
    const axis = measure === 'sensitivity' ? 'Sensitivity' : 'Specificity';
    return intervalPlot(measure, `${axis} of each test`, axis, names, series);
  });
}

export function prevalencePlot({ structures }: LatentResult): Plot[] {
  const fitted = structures.filter(({ prevalence }) => prevalence);
  const names = fitted.map(({ model }) => model);
  const series = [{ estimates: fitted.map(({ prevalence }) => prevalence!) }];
  return fitted.length > 1
    ? [intervalPlot('prevalence', 'Prevalence under each model', 'Prevalence', names, series)]
    : [];
}

export function tracePlot({ name, chains }: Trace, draws: number): Plot {
  return {
    id: `trace ${name}`,
    title: name,
    caption: 'Each colour is a chain. In a sound fit they overlap, with no drift.',
    x: { label: 'Draw' },
    y: { label: '' },
    marks: chains.map((chain, series) => ({
      type: 'line',
      points: chain.map((value, at): Point => [(at * draws) / chain.length, value]),
      thin: true,
      series,
    })),
    aspect: 0.4,
  };
}
