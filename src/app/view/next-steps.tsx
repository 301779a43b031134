import type { JSX } from 'preact';
import { calculator } from '../jobs.js';
import type { Session } from '../session.js';
import { type ShelvedModel, saveModel } from '../shelf.js';
import { ExportMenu } from './export-menu.js';
import type { Navigate } from './route.js';

/** What to do with a model that a job has just made. */
export function NextSteps(props: { session: Session; made: ShelvedModel; navigate: Navigate }): JSX.Element {
  const { session, made, navigate } = props;
  const { noun, about } = session.job.makes!;
  const goOn = (job: string, label: string): JSX.Element => (
    <button type="button" onClick={() => navigate(job, (next) => next.setModel(made))}>
      {label}
    </button>
  );
  return (
    <div class="next">
      <p>
        The {noun} {about}. Save it to use it another day.
      </p>
      <div class="buttons">
        <button type="button" class="primary" onClick={() => saveModel(made)}>
          Save the {noun}
        </button>
        {goOn('score', 'Score patients with it')}
        {session.job.hasTypedSheet && goOn('validate', 'Check it in my clinic')}
        {goOn(calculator.name, calculator.title)}
        {goOn('table', 'Lookup tables')}
        <ExportMenu session={session} shelved={made} />
      </div>
    </div>
  );
}
