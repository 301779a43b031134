import type { JSX } from 'preact';
import { InputError } from '../../core/errors.js';
import { settleOptions } from '../../core/options.js';
import { percent } from '../../core/wording.js';
import type { Index, Model } from '../../model/schema.js';
import { statedBaseRates } from '../../probability/base-rates.js';
import { tableOptions } from '../../scoring/lookup.js';
import { optionValues } from '../form/answers.js';
import type { Field } from '../form/fields.js';
import type { Session } from '../session.js';

/** Another way to fill in the relative base rate. Until one is stated it rests at the study's, as the table does. */
export function BaseRateSlider({ session }: { session: Session }): JSX.Element | null {
  const { fields, model } = session.form;
  const chosen = fields.find(({ key }) => key === 'index')?.answer;
  const index = model!.model.indices.find(({ name }) => name === chosen);
  if (!index) return null;
  const stated = statedRate(model!.model, index, fields);
  const rbr = stated ?? index.evidence?.studyRbr ?? 0.5;
  const shares = `${percent(rbr)} ${index.target}, ${percent(1 - rbr)} ${index.contrast}`;
  const slide = ({ currentTarget }: Event): void => {
    session.set('rbr', String((currentTarget as HTMLInputElement).valueAsNumber / 100));
  };
  return (
    <div class="slider">
      <label for="slider">Base rate among your patients with either diagnosis</label>
      <output for="slider">{stated === undefined ? `Not yet set. The study had ${shares}` : shares}</output>
      <input id="slider" type="range" min={1} max={99} value={100 * rbr} aria-valuetext={shares} onInput={slide} />
    </div>
  );
}

function statedRate(model: Model, index: Index, fields: Field[]): number | undefined {
  try {
    return statedBaseRates(model, [index], settleOptions(tableOptions, optionValues(fields)))[0]![0]?.rbr;
  } catch (error) {
    // The run reports it, beside its field.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
