import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { asLabel } from '../../analyses/labels.js';
import { renderArticle } from '../../report/html.js';
import { wordedReport } from '../../report/report.js';
import type { Profile } from '../engine/profile.js';
import type { Form } from '../form/form.js';
import { exampleFile } from '../packed.js';
import { saveFile } from '../save.js';
import type { Session } from '../session.js';
import { Article } from './article.js';
import { BaseRateSlider } from './base-rate-slider.js';
import { ExcerptTable } from './excerpt-table.js';
import { Result } from './result.js';
import { type Navigate, showExample } from './route.js';

/** Beside the form: what to bring, then how the file was read, then the report. */
export function Pane({ session, navigate }: { session: Session; navigate: Navigate }): JSX.Element {
  const { job, form, shown, progress } = session;
  const data = form.profile && <AsRead profile={form.profile} form={form} />;
  let content = data || <Needs session={session} />;
  if (shown) {
    content = (
      <Result session={session} shown={shown} navigate={navigate}>
        {data}
      </Result>
    );
  } else if (job.isLive || progress?.isRun || (progress && !data)) {
    content = <p class="waiting">{progress ? `${progress.label}…` : 'The tables will appear here.'}</p>;
  }
  return (
    <div class="pane">
      {job.isLive && <BaseRateSlider session={session} />}
      {content}
    </div>
  );
}

function Needs({ session }: { session: Session }): JSX.Element {
  const { name, needs, example } = session.job;
  return (
    <div class="needs">
      <h2>What you need</h2>
      <ul>
        {needs.map((need) => (
          <li key={need}>{need}</li>
        ))}
      </ul>
      {example && (
        <div class="buttons">
          <button type="button" onClick={() => showExample(name)}>
            Run an example
          </button>
          <button type="button" class="quiet" onClick={() => saveFile(example.file, exampleFile(example.file))}>
            Save the example's file, to see its layout
          </button>
        </div>
      )}
    </div>
  );
}

function AsRead({ profile, form }: { profile: Profile; form: Form }): JSX.Element {
  const html = useMemo(() => renderArticle(wordedReport(profile.report, asLabel(form.job.analysis))).source, [profile]);
  return (
    <div class="data">
      <h2>The first rows</h2>
      <ExcerptTable excerpt={profile.preview} title="The first rows" />
      <Article html={html} form={form} />
    </div>
  );
}
