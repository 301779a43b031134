import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { calculatorPage } from '../../export/calculator.js';
import { type CalculatorState, calculatorChange, calculatorNext } from '../../export/calculator-state.js';
import { calculator } from '../jobs.js';
import type { Session } from '../session.js';
import type { Workspace } from '../workspace.js';
import { ModelPicker } from './model-picker.js';

/** The very page that is exported as the calculator. It shares its model with `session`, that of scoring a file. */
export function CalculatorScreen({ session, workspace }: { session: Session; workspace: Workspace }): JSX.Element {
  const { form } = session;
  const { model, label } = form.model!;
  const [frame, paper] = [useRef<HTMLIFrameElement>(null), useRef<HTMLDivElement>(null)];
  const page = useMemo(
    () => calculatorPage({ model, rates: [] }, { ...workspace.patients.of(model), rates: [...form.rates.of(model)] }),
    [model],
  );
  useLayoutEffect(() => {
    const listening = new AbortController();
    const keep = (event: Event): void => {
      const { rates, ...patient } = (event as CustomEvent<CalculatorState>).detail;
      workspace.patients.set(model, structuredClone(patient));
      const cleared = model.groups.map(({ name }): [string, string] => [name, '']);
      form.rates.set(model, new Map([...cleared, ...rates]));
      session.redraw();
    };
    frame.current!.addEventListener(calculatorChange, keep, listening);
    frame.current!.addEventListener(calculatorNext, () => workspace.patients.next(), listening);
    addEventListener('beforeprint', () => copyForPrint(frame.current!.contentDocument!, paper.current!), listening);
    return () => listening.abort();
  }, [model]);
  return (
    <div class="calculator">
      <div class="job-title">
        <h1 tabIndex={-1}>{calculator.title}</h1>
      </div>
      <label for="model">Model</label>
      <ModelPicker session={session} />
      <iframe ref={frame} key={label} title="Calculator" srcdoc={page} />
      <div ref={paper} class="only-in-print" />
    </div>
  );
}

/** A frame is printed as a box that cuts its page off, so a copy of the page is printed in its place. */
function copyForPrint(page: Document, host: HTMLElement): void {
  const copy = page.documentElement.cloneNode(true) as HTMLElement;
  for (const part of copy.querySelectorAll('script, meta, title')) part.remove();
  for (const style of copy.querySelectorAll('style')) style.textContent = style.textContent.replaceAll(':root', 'html');
  const lists = page.querySelectorAll('select');
  for (const [at, list] of copy.querySelectorAll('select').entries()) list.value = lists[at]!.value;
  (host.shadowRoot ?? host.attachShadow({ mode: 'open' })).replaceChildren(copy);
}
