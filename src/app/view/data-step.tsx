import type { JSX } from 'preact';
import { worded } from '../../core/message.js';
import { counted } from '../../core/wording.js';
import { inFormWords } from '../form/wording.js';
import { calculator } from '../jobs.js';
import type { Session } from '../session.js';
import { Advice } from './article.js';
import { FieldList } from './field-list.js';
import { FileButton } from './file-button.js';

export function DataStep({ session }: { session: Session }): JSX.Element {
  const { form, job } = session;
  const { file, profile, isExample } = form;
  const isOptional = job.analysis.takes.table === 'optional';
  return (
    <section>
      <h2>Data</h2>
      <div class={file ? 'file' : 'file empty'}>
        <p>
          <strong>{file?.name ?? 'Drop a CSV, Excel or SPSS file here'}</strong>
          {profile && `${counted(profile.rows, 'row')}, ${counted(profile.columns.length, 'column')}`}
          {!file && isOptional && (form.typed ? 'in place of the lines above' : 'or type the four counts below')}
        </p>
        {!isExample && (
          <FileButton
            label={file ? 'Change' : 'Choose a file'}
            look={file ? 'quiet' : 'primary'}
            accept=".csv,.tsv,.txt,.dat,.xlsx,.xlsm,.xls,.sav,.zsav"
            onFile={(chosen) => session.openFile(chosen)}
          />
        )}
        {file && !isExample && (
          <button type="button" class="quiet" onClick={() => session.closeFile()}>
            Remove
          </button>
        )}
      </div>
      {job.name === 'score' && (!file || isExample) && (
        <p class="help instead">
          No file? <a href={`#${calculator.name}`}>Type in one patient</a>.
        </p>
      )}
      {isExample && (
        <p class="notice">
          An example: the data are synthetic, and any rates below are made up. Your own work is as you left it.{' '}
          <a href={`#${job.name}`}>Go to your own data</a>
        </p>
      )}
      {profile?.notes.map((note) => (
        <div key={worded(note)} class="notice">
          <Advice text={inFormWords(note, job)} form={form} />
        </div>
      ))}
      <FieldList
        session={session}
        fields={form.readingFields}
        isFolded={() => true}
        fold="Sheet, missing-value codes and more"
      />
    </section>
  );
}
