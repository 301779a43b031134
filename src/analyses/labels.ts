import type { Wording } from '../core/message.js';
import { textFromValue } from '../core/option-text.js';
import type { OptionSet } from '../core/options.js';
import { readOptions } from '../read/options.js';

/** What the command does by a flag of its own, and the app by a button. */
export const actionLabels: Record<string, string> = { out: 'Save', localize: 'Save the localized model' };

/** Names an option by its label: “Missing-value codes: 999”. For the app, and for a saved report, whoever reads it. */
export function asLabel(analysis: { options: OptionSet }): Wording {
  const options: OptionSet = { ...readOptions, ...analysis.options };
  return ({ option, value }) => {
    const label = options[option]?.label ?? actionLabels[option] ?? option;
    return value === undefined || value === true ? `“${label}”` : `“${label}: ${textFromValue(value)}”`;
  };
}
