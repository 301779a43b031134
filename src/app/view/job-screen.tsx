import type { JSX } from 'preact';
import type { Session } from '../session.js';
import { DataStep } from './data-step.js';
import { FaultBox } from './fault-box.js';
import { FieldList } from './field-list.js';
import { ModelPicker } from './model-picker.js';
import { Pane } from './pane.js';
import type { Navigate } from './route.js';
import { SheetGrid } from './sheet-grid.js';

export function JobScreen({ session, navigate }: { session: Session; navigate: Navigate }): JSX.Element {
  const { job, form, fault, progress } = session;
  const { takes } = job.analysis;
  const { fields, readingFields } = form;
  const hasField = [...fields, ...readingFields, { key: 'MODEL' }].some(({ key }) => key === fault?.place.option);
  const submit = (event: Event): void => {
    event.preventDefault();
    if (fields.length > 0 && !progress?.isRun) void session.run();
  };
  return (
    <div class="job">
      <div class="job-title">
        <h1 tabIndex={-1}>{job.title}</h1>
        <p class="lead">{job.summary}</p>
      </div>
      {form.typed && <SheetGrid session={session} />}
      <form class="panel" onSubmit={submit} noValidate autocomplete="off" aria-label="Choices">
        {takes.model && (
          <section>
            <h2>
              <label for="model">Model</label>
            </h2>
            <ModelPicker session={session} fields={fields} />
          </section>
        )}
        {takes.table && <DataStep session={session} />}
        {fields.length > 0 && (
          <section>
            <h2>Choices</h2>
            <FieldList session={session} fields={fields} isFolded={({ advanced }) => !!advanced} fold="More options" />
          </section>
        )}
        {fault && !hasField && <FaultBox session={session} />}
        {!job.isLive && (fields.length > 0 || progress) && <RunBar session={session} canRun={fields.length > 0} />}
      </form>
      <Pane session={session} navigate={navigate} />
    </div>
  );
}

function RunBar({ session, canRun }: { session: Session; canRun: boolean }): JSX.Element {
  const { progress, wasStopped } = session;
  const cancel = ({ currentTarget }: Event): void => {
    (currentTarget as HTMLButtonElement).form!.querySelector<HTMLElement>('[type=submit]')!.focus();
    session.cancel();
  };
  return (
    <div class="run-bar">
      <button type="submit" class="primary" aria-disabled={!canRun || progress?.isRun}>
        Run
      </button>
      <div class="progress">
        <span role="status">{progress ? `${progress.label}…` : wasStopped && 'The run was stopped.'}</span>
        {progress?.done ? (
          <progress aria-label={progress.label} value={progress.done} max={progress.total} />
        ) : (
          progress && <progress key="unknown" aria-label={progress.label} />
        )}
      </div>
      {progress && (
        <button type="button" onClick={cancel}>
          Cancel
        </button>
      )}
    </div>
  );
}
