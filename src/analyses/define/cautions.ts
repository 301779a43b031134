// What may be meant, but is more often a slip in typing a score.
import { listed } from '../../core/wording.js';
import { inputNames } from '../../model/parts.js';
import type { Index, Model } from '../../model/schema.js';
import { pointsByValue } from '../../model/span.js';
import { bandText } from '../../model/terms.js';
import { type Block, note } from '../../report/report.js';

export function slipCautions({ inputs }: Model, index: Index): Block[] {
  const { name, formula, publishedRisk } = index;
  const { terms } = formula;
  const names = inputNames([index]);
  const used = inputs.filter((input) => names.has(input.name));
  const computed = used.map((input) => input.name).filter((text) => /^(?:ln|log\d*|sqrt|exp)\s*\(|[*×^²]/i.test(text));
  const cutShort = used.flatMap((input) => {
    const [low, high, top] = input.levels ? [] : pointsByValue(input, terms).bands.slice(-3);
    return top?.points === 0 && low!.points > 0 && high!.points > low!.points
      ? [`${input.name} ${bandText(top.band)}`]
      : [];
  });
  return [
    publishedRisk?.kind === 'logistic' &&
      terms.length > 2 &&
      terms.every(({ weight }) => weight > 1) &&
      `Every coefficient of ${name} is above 1, as odds ratios often are. If the source printed odds ratios, write OR before each.`,
    ...cutShort.map((values) => `The points rise from band to band, but ${values} gets none. Is a line missing?`),
    computed.length > 0 &&
      `Nothing is calculated from a name: your files need a column for ${listed(computed)}, with the values worked out.`,
  ].flatMap((text) => (text ? [note('caution', text)] : []));
}
