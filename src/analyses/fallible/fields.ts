import type { EmptyBounds } from '../../accuracy/fallible/methods.js';
import type { Bounds, Estimate } from '../../numeric/estimate.js';
import { boundedField, type Field, withInterval } from '../../report/table.js';
import { accuracyText } from './methods.js';

type Figure = Estimate | Bounds | EmptyBounds;

/** `.76 [.67, .84]`, `.54 to .65 [.49, .70]`, or for bounds that cross, what is left of them. */
export function figureText(figure: Figure): string {
  if (!('reason' in figure)) return withInterval(figure, accuracyText);
  const { lower, upper } = figure;
  return lower === null || upper === null ? 'contradicted' : `crossed [${accuracyText(lower)}, ${accuracyText(upper)}]`;
}

export function accuracyField<Row>(header: string, get: (row: Row) => Figure): Field<Row> {
  return boundedField(header, get, figureText);
}
