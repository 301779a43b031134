import type { ComponentChildren, JSX } from 'preact';
import { accuracyJobs, calculator, indexJobs, type JobOffer, lookupJob, planJobs } from '../jobs.js';
import { showExample } from './route.js';

/** `news` says what became of a file that was dropped or opened here. */
export function Home({ news, children }: { news: string; children: ComponentChildren }): JSX.Element {
  const cards = (offers: Pick<JobOffer, 'name' | 'title' | 'summary' | 'example'>[]): JSX.Element => (
    <ul class="cards">
      {offers.map(({ name, title, summary, example }) => (
        <li key={name}>
          <h3>
            <a href={`#${name}`}>{title}</a>
          </h3>
          <p>{summary}</p>
          {example && (
            <button
              type="button"
              class="quiet"
              aria-label={`Run an example: ${title}`}
              onClick={() => showExample(name)}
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
      <p class={news ? 'notice' : 'lead'} role="status">
        {news || 'Bring a CSV, Excel or SPSS file, or try an example on synthetic data.'}
      </p>
      {children}
      <h2>Tell diagnoses apart</h2>
      {cards([...indexJobs, calculator, lookupJob])}
      <h2>Measure a test's accuracy</h2>
      {cards(accuracyJobs)}
      <h2>Plan a study</h2>
      {cards(planJobs)}
    </div>
  );
}
