import type { JSX } from 'preact';
import { useReducer } from 'preact/hooks';
import { builtInModel, saveModel } from '../shelf.js';
import type { Workspace } from '../workspace.js';
import { FileButton } from './file-button.js';

/** The user's own models, and what closing the page would lose. */
export function OpenModels({ workspace, onFile }: { workspace: Workspace; onFile(file: File): void }): JSX.Element {
  const [, redraw] = useReducer((count: number, _: unknown) => count + 1, 0);
  const { atRisk, unsavedJobs, shelf } = workspace;
  const own = shelf.models.filter((one) => one !== builtInModel && !one.isExample);
  return (
    <div class="open-models">
      <FileButton label="Open a saved model" accept=".json" onFile={onFile} />
      {own.length > 0 && (
        <ul aria-label="Your models">
          {own.map((one) => (
            <li key={one.label}>
              {one.label}.{' '}
              {atRisk.includes(one) ? <strong>Not saved. </strong> : one.isUnsaved && 'Replaced by a later run. '}
              {one.isUnsaved && (
                <button type="button" class="quiet" onClick={() => redraw(saveModel(one))}>
                  Save
                </button>
              )}
            </li>
          ))}
        </ul>
      )}
      {unsavedJobs.length > 0 && (
        <ul aria-label="Your unsaved work">
          {unsavedJobs.map(({ job, unsaved }) => (
            <li key={job.name}>
              <a href={`#${job.name}`}>Your {unsaved}</a> in “{job.title}”. <strong>Not saved.</strong>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
