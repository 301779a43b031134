import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { InputError } from '../../core/errors.js';
import { inFormWords } from '../form/wording.js';
import type { Session } from '../session.js';
import { Advice } from './article.js';
import { ExcerptTable } from './excerpt-table.js';

/** The session's fault, with the cell that caused it. */
export function FaultBox({ session }: { session: Session }): JSX.Element {
  const fault = session.fault!;
  const { problem, place, excerpt } = fault;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const fold = box.current!.closest('details');
    if (fold) fold.open = true;
    if (!fault.takesFocus) return;
    const control = box.current!.closest('.field')?.querySelector<HTMLElement>('input, select, textarea');
    (control ?? box.current!).focus({ preventScroll: true });
    box.current!.scrollIntoView({ block: 'center' });
  }, [fault]);
  const file = place.file === session.form.file?.name ? undefined : place.file;
  const { message } = new InputError(inFormWords(problem, session.job), { ...place, file });
  return (
    <div ref={box} id="fault" class="fault" role="alert" tabIndex={-1}>
      <Advice text={file ? message : message[0]!.toUpperCase() + message.slice(1)} form={session.form} />
      {excerpt && <ExcerptTable excerpt={excerpt} title="The cell at fault" marked={place} />}
    </div>
  );
}
