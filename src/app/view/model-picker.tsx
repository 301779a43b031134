import type { JSX } from 'preact';
import type { Field } from '../form/fields.js';
import type { Session } from '../session.js';
import { builtInModel } from '../shelf.js';
import { ExportMenu } from './export-menu.js';
import { FaultBox } from './fault-box.js';
import { FileButton } from './file-button.js';

/** Needs a label for `model` beside it. */
export function ModelPicker({ session, fields }: { session: Session; fields?: Field[] }): JSX.Element {
  const { models } = session.shelf;
  const chosen = session.form.model!;
  return (
    <div class="model-picker">
      <select
        id="model"
        value={models.indexOf(chosen)}
        onChange={({ currentTarget }) => session.setModel(models[currentTarget.selectedIndex]!)}
      >
        {models.map(({ label }, at) => (
          <option key={label} value={at}>
            {label}
          </option>
        ))}
      </select>
      {fields && chosen !== builtInModel && <p class="help">{chosen.label}</p>}
      <FileButton label="Open a saved model" look="quiet" accept=".json" onFile={(file) => session.openModel(file)} />
      <ExportMenu session={session} shelved={chosen} fields={fields} look="quiet" />
      {chosen.isExample && <p class="notice">This model comes from synthetic data. Do not use it for patients.</p>}
      {session.fault?.place.option === 'MODEL' && <FaultBox session={session} />}
    </div>
  );
}
