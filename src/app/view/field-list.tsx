import type { JSX } from 'preact';
import { defaultOf, isRequired, type Option } from '../../core/options.js';
import { flagTexts } from '../form/answers.js';
import type { Field } from '../form/fields.js';
import { inFormWords } from '../form/wording.js';
import type { Session } from '../session.js';
import { Control } from './controls.js';
import { FaultBox } from './fault-box.js';

interface Props {
  session: Session;
  fields: Field[];
  isFolded(option: Option): boolean;
  /** The title of the folded fields. */
  fold: string;
}

export function FieldList({ session, fields, isFolded, fold }: Props): JSX.Element {
  const row = (field: Field): JSX.Element => <FieldRow key={field.key} session={session} field={field} />;
  const folded = fields.filter(({ option }) => isFolded(option));
  const inUse = folded.filter((field) => field.answer === true || flagTexts(field).length > 0).length;
  return (
    <>
      {fields.filter(({ option }) => !isFolded(option)).map(row)}
      {folded.length > 0 && (
        <details class="fold">
          <summary>
            {fold}
            {inUse > 0 && ` (${inUse} set)`}
          </summary>
          {folded.map(row)}
        </details>
      )}
    </>
  );
}

function FieldRow({ session, field }: { session: Session; field: Field }): JSX.Element {
  const { key, option, widget } = field;
  const id = `field-${key}`;
  const isFaulty = session.fault?.place.option === key;
  const isGroup = widget.kind === 'ticks' || widget.kind === 'slots';
  const isOptional = widget.kind === 'slots' && widget.slots.every((slot) => slot.isOptional);
  const isNeeded =
    isRequired(option) || (key === 'positive' && isGroup && !isOptional) || session.job.required?.includes(key);
  const describedBy = `${id}-help${isFaulty ? ' fault' : ''}`;
  const label = (
    <>
      {option.label}
      {isNeeded && <span class="tag"> required</span>}
    </>
  );
  const body = (
    <>
      <p class="help" id={`${id}-help`}>
        {inFormWords(option.formHelp ?? option.help, session.job)}
      </p>
      <Control
        field={field}
        session={session}
        blank={isNeeded ? undefined : String(defaultOf(option) ?? '')}
        shared={{ id, 'aria-describedby': describedBy, 'aria-invalid': isFaulty }}
      />
      {key === 'baseRates' && !session.form.isExample && <RatesNote session={session} field={field} />}
      {isFaulty && <FaultBox session={session} />}
    </>
  );
  return isGroup ? (
    <fieldset id={id} class={`field ${widget.kind}`} aria-describedby={describedBy}>
      <legend>{label}</legend>
      {body}
    </fieldset>
  ) : (
    <div class={`field ${widget.kind}`}>
      <label for={id}>{label}</label>
      {body}
    </div>
  );
}

function RatesNote({ session, field }: { session: Session; field: Field }): JSX.Element {
  if (!field.isOverridden || (field.answer as Map<string, string>).size === 0)
    return (
      <p class="help">
        {session.form.isExample || session.form.model?.isExample
          ? "These hold only for the example, and leave your clinic's as they are."
          : 'They hold in every job and export, until you close this page.'}
      </p>
    );
  return (
    <p class="notice">
      These are kept, but here the relative base rate is used in their place.{' '}
      <button type="button" class="quiet" onClick={() => session.set('rbr', '')}>
        Use these again
      </button>
    </p>
  );
}
