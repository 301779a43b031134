import type { Mark, Plot } from '../../report/plot.js';
import { type RocPoint, thinCurve } from '../../roc/curve.js';

type Rates = Omit<RocPoint, 'cut'>;

export interface LabelledCurve {
  label: string;
  points: readonly Rates[];
  /** For a curve that may lie on top of an earlier one. */
  dashed?: boolean;
  /** A cut to mark with a dot. */
  marked?: Rates;
}

export function rocPlot({ id, title, curves }: { id: string; title: string; curves: readonly LabelledCurve[] }): Plot {
  const place = ({ sensitivity, specificity }: Rates): [number, number] => [1 - specificity, sensitivity];
  const chance: Mark = { type: 'line', points: [0, 1].map((end) => [end, end]), dashed: true, thin: true };
  const lines = curves.flatMap(({ label, points, dashed, marked }, series): Mark[] => [
    { type: 'line', points: thinCurve(points).map(place), series, label, dashed },
    { type: 'dots', points: marked ? [place(marked)] : [], series, large: true },
  ]);
  const dots = curves.some(({ marked }) => marked) ? ' A large mark shows the chosen cut.' : '';
  return {
    id,
    title,
    caption: `The nearer a curve comes to the top left corner, the better the groups are told apart. The diagonal is chance.${dots}`,
    x: { label: '1 - specificity', domain: [0, 1] },
    y: { label: 'Sensitivity', domain: [0, 1] },
    aspect: 1,
    marks: [chance, ...lines],
  };
}
