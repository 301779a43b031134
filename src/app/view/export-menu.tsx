import type { JSX } from 'preact';
import { type ExportFormat, exportFormats } from '../../export/options.js';
import { isPointScore } from '../../export/score-card/answers.js';
import type { Session } from '../session.js';
import { type ShelvedModel, saveModel } from '../shelf.js';
import { Menu } from './menu.js';

/** Saves a model as its own file, or as a file that scores patients without diffdx. */
export function ExportMenu(props: { session: Session; shelved: ShelvedModel; look?: 'quiet' }): JSX.Element {
  const { session, shelved, look } = props;
  const exports = Object.entries(exportFormats)
    .filter(([format]) => format !== 'card' || shelved.model.indices.every(isPointScore))
    .map(([format, { label }]) => ({
      label,
      choose: () => session.exportModel(shelved.model, format as ExportFormat),
    }));
  const own = { label: 'Model file for diffdx', choose: async () => saveModel(shelved) };
  return <Menu title="Export" look={look} items={[...exports, own]} />;
}
