import { ClinicRates } from './clinic-rates.js';
import { Form } from './form/form.js';
import { calculator, jobs } from './jobs.js';
import { Session } from './session.js';
import { Shelf, type ShelvedModel } from './shelf.js';
import { TypedPatients } from './typed-patients.js';

export function exampleRoute(job: string): string {
  return `${job}/example`;
}

/** All the user's work. It is held in memory only, and no screen owns any of it. */
export class Workspace {
  readonly shelf = new Shelf();
  readonly patients = new TypedPatients();
  /** By route. An example has a session and base rates of its own, so that it neither erases nor seeds real work. */
  private readonly sessions = new Map<string, Session>();

  constructor(script: Blob, redraw: () => void) {
    const { shelf } = this;
    const rates = new ClinicRates();
    for (const job of jobs) {
      this.sessions.set(job.name, new Session(new Form(job, shelf.models, rates), shelf, script, redraw));
      if (!job.example) continue;
      const example = new Form(job, shelf.models, new ClinicRates(), true);
      this.sessions.set(exampleRoute(job.name), new Session(example, shelf, script, redraw));
    }
  }

  /** The calculator shares its model with the job of scoring a file. */
  sessionAt(route: string): Session | undefined {
    return this.sessions.get(route === calculator.name ? 'score' : route);
  }

  /** The session for the user's own data, beside an example's. */
  own({ job }: Session): Session {
    return this.sessions.get(job.name)!;
  }

  /** Chooses the model in every job that takes one. */
  useModel(model: ShelvedModel): void {
    for (const session of this.sessions.values())
      if (session.form.model && !session.form.isExample) session.setModel(model);
  }

  /** The models that closing the page would lose. */
  get atRisk(): ShelvedModel[] {
    return this.shelf.atRisk([...this.sessions.values()].flatMap(({ form, shown }) => [form.model, shown?.made]));
  }

  get unsavedJobs(): Session[] {
    return [...this.sessions.values()].filter(({ unsaved }) => unsaved);
  }

  get hasUnsaved(): boolean {
    return this.atRisk.length > 0 || this.unsavedJobs.length > 0;
  }
}
