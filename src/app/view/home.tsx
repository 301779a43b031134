import type { JSX } from 'preact';
import { accuracyJobs, calculator, indexJobs, type JobOffer, lookupJob, planJobs } from '../jobs.js';
import type { Navigate } from './route.js';

export function Home({ waiting, navigate }: { waiting: File | undefined; navigate: Navigate }): JSX.Element {
  const cards = (offers: Pick<JobOffer, 'name' | 'title' | 'summary' | 'example'>[]): JSX.Element => (
    <ul class="cards">
      {offers.map(({ name, title, summary, example }) => (
        <li key={name} class={example ? undefined : 'half'}>
          <h3>
            <a href={`#${name}`}>{title}</a>
          </h3>
          <p>{summary}</p>
          {example && (
            <button
              type="button"
              class="quiet"
              aria-label={`Run an example: ${title}`}
              onClick={() => navigate(name, (session) => session.runExample())}
            >
              Run an example
            </button>
          )}
        </li>
      ))}
    </ul>
  );
  return (
    <div class="home">
      <h1 tabIndex={-1}>What would you like to do?</h1>
      <p class={waiting ? 'notice' : 'lead'} role="status">
        {waiting
          ? `Now choose what to do with ${waiting.name}.`
          : 'Bring a CSV, Excel or SPSS file, or try an example on synthetic data.'}
      </p>
      <h2>Tell diagnoses apart</h2>
      {cards([...indexJobs, calculator, lookupJob])}
      <h2>Measure a test's accuracy</h2>
      {cards(accuracyJobs)}
      <h2>Plan a study</h2>
      {cards(planJobs)}
    </div>
  );
}
