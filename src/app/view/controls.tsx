import type { JSX } from 'preact';
import { InputError } from '../../core/errors.js';
import { isJsonFile } from '../../read/is-json.js';
import { checkSize } from '../../read/source.js';
import { builtInInstrument } from '../engine/profile.js';
import { isAttachment } from '../form/answers.js';
import type { Choice, Field, Slot } from '../form/fields.js';
import { exampleInstrument } from '../jobs.js';
import { exampleFile } from '../packed.js';
import { saveFile } from '../save.js';
import type { Session } from '../session.js';
import { FileButton } from './file-button.js';
import { Ticks } from './ticks.js';

interface Props {
  field: Field;
  session: Session;
  /** What holds if the field is left empty. Undefined where it may not be. */
  blank: string | undefined;
  shared: { id: string; 'aria-describedby': string; 'aria-invalid': boolean };
}

export function Control(props: Props): JSX.Element {
  const { field, session, blank, shared } = props;
  const { key, option, widget, answer } = field;
  const text = typeof answer === 'string' ? answer : '';
  const typed = ({ currentTarget }: Event): void => session.set(key, (currentTarget as HTMLInputElement).value);
  switch (widget.kind) {
    case 'text':
      return (
        <input
          {...shared}
          type="text"
          class={option.control === 'number' ? 'short' : undefined}
          value={text}
          placeholder={blank || (option.placeholder === 'P' ? '0 to 1' : undefined)}
          spellcheck={false}
          onInput={typed}
        />
      );
    case 'lines':
      return (
        <textarea {...shared} rows={2} value={text} placeholder="One on each line" spellcheck={false} onInput={typed} />
      );
    case 'flag':
      return <input {...shared} type="checkbox" checked={answer === true} onChange={() => session.set(key, !answer)} />;
    case 'select':
      return (
        <select {...shared} value={text === blank ? '' : text} onChange={typed}>
          <option value="">{blankText(field, blank)}</option>
          {widget.choices.filter(({ value }) => value !== blank).map(optionOf)}
        </select>
      );
    case 'ticks':
      return (
        <>
          <Ticks
            label={option.label}
            choices={widget.choices}
            ticked={answer as string[]}
            isOrdered={option.control === 'labels' || key === 'pairs'}
            onChange={(ticked) => session.set(key, ticked)}
          />
          {field.implied && (answer as string[]).length === 0 && <p class="help">{field.implied}</p>}
          {field.files && <AddModel {...props} />}
        </>
      );
    case 'slots':
      return <Slots {...props} slots={widget.slots} />;
    case 'table':
      return (
        <div class="buttons">
          {isAttachment(answer) && <span>{answer.name}</span>}
          <FileButton
            label={isAttachment(answer) ? 'Change the table' : 'Choose a table'}
            look="quiet"
            accept=".csv,.tsv,.txt,.xlsx"
            onFile={async (file) => session.set(key, { name: file.name, json: file })}
          />
          {isAttachment(answer) && (
            <button type="button" class="quiet" onClick={() => session.set(key, '')}>
              Remove the table
            </button>
          )}
        </div>
      );
    case 'instrument':
      return <Instrument {...props} />;
  }
}

function blankText({ key, option, implied }: Field, blank: string | undefined): string {
  if (implied) return implied;
  if (blank === undefined) return 'Choose…';
  if (blank) return choiceText({ value: blank, detail: option.meanings?.[blank], title: option.titles?.[blank] });
  return key === 'index' ? 'All' : 'Not set';
}

function choiceText({ value, detail, title }: Choice): string {
  return title ?? (detail ? `${value} (${detail})` : value);
}

function optionOf(choice: Choice): JSX.Element {
  return (
    <option key={choice.value} value={choice.value}>
      {choiceText(choice)}
    </option>
  );
}

function Slots({ field, session, blank, slots }: Props & { slots: Slot[] }): JSX.Element {
  const values = field.answer as Map<string, string>;
  return (
    <div class="slot-grid">
      {slots.map(({ name, choices, implied }, at) => {
        const own = {
          id: `field-${field.key}-${at}`,
          value: values.get(name) ?? '',
          onInput: ({ currentTarget }: Event) =>
            session.set(field.key, new Map(values).set(name, (currentTarget as HTMLInputElement).value)),
        };
        return [
          <label for={own.id}>{name}</label>,
          choices ? (
            <select {...own}>
              <option value="">{implied ?? (blank === undefined ? 'Choose…' : 'Not set')}</option>
              {choices.map(optionOf)}
            </select>
          ) : (
            <input {...own} type="text" class="short" />
          ),
        ];
      })}
    </div>
  );
}

function AddModel({ field: { key, answer }, session }: Props): JSX.Element {
  const add = async (file: File): Promise<void> =>
    session.set(key, [...(answer as string[]), (await session.shelf.open(file)).label]);
  return (
    <FileButton
      label="Add a model from a file"
      look="quiet"
      accept=".json"
      onFile={(file) => session.reporting(() => add(file), key)}
    />
  );
}

function Instrument({ field: { key, answer, option }, session, shared }: Props): JSX.Element {
  const attach = async (file: File): Promise<void> => {
    checkSize('fileBytes', file.size);
    // A copy, as the browser refuses to read again a file that was saved since. The worker reads a sheet.
    const bytes = new Uint8Array(await file.arrayBuffer());
    const json = isJsonFile(file.name, bytes)
      ? await new Response(bytes).json().catch((error: Error) => {
          throw new InputError(`It is not valid JSON (${error.message}).`, { file: file.name });
        })
      : new File([bytes], file.name);
    session.set(key, { name: file.name, json });
  };
  return (
    <>
      <select
        {...shared}
        value={isAttachment(answer) ? answer.name : ((answer as string | undefined) ?? '')}
        onChange={({ currentTarget }) => session.set(key, currentTarget.value)}
      >
        <option value="">None</option>
        {/* It has no items to score. */}
        {!option.isArgument && <option value={builtInInstrument}>MMPI-2-RF</option>}
        {isAttachment(answer) && optionOf({ value: answer.name })}
      </select>
      <FileButton
        label="Open a sheet or description of your own"
        look="quiet"
        accept=".csv,.tsv,.txt,.xlsx,.sav,.json"
        onFile={(file) => session.reporting(() => attach(file), key)}
      />
      <button type="button" class="quiet" onClick={() => saveFile(exampleInstrument, exampleFile(exampleInstrument))}>
        Save an example sheet
      </button>
    </>
  );
}
