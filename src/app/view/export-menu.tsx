import type { JSX } from 'preact';
import { type ExportFormat, exportFormats } from '../../export/options.js';
import { isPointScore } from '../../export/score-card/answers.js';
import { type Answered, flagTexts } from '../form/answers.js';
import { exportRates } from '../form/export-rates.js';
import type { Session } from '../session.js';
import { type ShelvedModel, saveModel } from '../shelf.js';
import { Menu } from './menu.js';

interface Props {
  session: Session;
  shelved: ShelvedModel;
  /** The choices on the screen, where they are about this model. */
  fields?: Answered[];
  look?: 'quiet';
}

/** Saves a model as its own file, or as a file that scores patients without diffdx. */
export function ExportMenu({ session, shelved, fields, look }: Props): JSX.Element {
  // An example's rates are made up.
  const rates = session.form.isExample ? [] : exportRates(shelved.model, session.form.rates, fields);
  const exports = Object.entries(exportFormats)
    .filter(([format]) => format !== 'card' || shelved.model.indices.every(isPointScore))
    .map(([format, { label }]) => ({
      label,
      choose: () => session.exportModel(shelved.model, format as ExportFormat, rates),
    }));
  const own = { label: 'Model file for diffdx', choose: async () => saveModel(shelved) };
  const stated = rates.flatMap((one) =>
    flagTexts(one).map((text) => `${one.option.label}: ${text.replace(/,(?=\D)/g, ', ')}.`),
  );
  const note = stated.join(' ') || "No base rates go with it, so the file's user enters their own.";
  return <Menu title="Export" look={look} note={note} items={[...exports, own]} />;
}
