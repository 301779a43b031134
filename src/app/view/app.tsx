import { type JSX, render } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useReducer, useRef, useState } from 'preact/hooks';
import { faultText } from '../../core/errors.js';
import { faultOf } from '../engine/outcome.js';
import { calculator } from '../jobs.js';
import type { Session } from '../session.js';
import { Workspace } from '../workspace.js';
import { CalculatorScreen } from './calculator-screen.js';
import { Footer } from './footer.js';
import { Home } from './home.js';
import { JobScreen } from './job-screen.js';
import { OpenModels } from './open-models.js';
import { type Navigate, useRoute } from './route.js';
import { useDrop } from './use-drop.js';

export function startApp(script: Blob): void {
  const root = document.getElementById('app')!;
  root.replaceChildren();
  render(<App script={script} />, root);
}

const isModelFile = ({ name }: File): boolean => /\.json$/i.test(name);

function App({ script }: { script: Blob }): JSX.Element {
  const [, redraw] = useReducer((count: number, _: undefined) => count + 1, 0);
  const workspace = useMemo(() => new Workspace(script, () => redraw(undefined)), []);
  const route = useRoute();
  const isCalculator = route === calculator.name;
  const session = workspace.sessionAt(route);
  // A file that was dropped on the first screen waits for a job.
  const [waiting, setWaiting] = useState<File>();
  const [news, setNews] = useState<string>();

  const openModel = async (file: File): Promise<void> => {
    try {
      workspace.useModel(await workspace.shelf.open(file));
      setNews(`Opened ${file.name}. Every job that takes a model now uses it.`);
    } catch (error) {
      setNews(faultText(faultOf(error)));
    }
  };
  /** A dropped file is a model or data, by what the job takes. It is never an example's. */
  const giveTo = (own: Session, file: File): void => {
    const { model, table } = own.job.analysis.takes;
    if (!model && !table) return;
    const isModel = model && (!table || isModelFile(file));
    void (isModel ? own.openModel(file) : own.openFile(file));
    if (!(isModel && isCalculator)) location.hash = own.job.name;
  };
  const isDragging = useDrop((file) => {
    if (session) giveTo(workspace.own(session), file);
    else if (isModelFile(file)) void openModel(file);
    else setWaiting(file);
  });
  const main = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    const heading = main.current!.querySelector('h1')!;
    document.title = session ? `${heading.textContent} - diffdx` : 'diffdx';
    heading.focus({ preventScroll: true });
    scrollTo(0, 0);
    if (!session) return;
    if (waiting && session.job.analysis.takes.table && !session.form.isExample) giveTo(session, waiting);
    else session.enter();
    setWaiting(undefined);
    setNews(undefined);
  }, [route]);

  useEffect(() => addEventListener('beforeunload', (event) => workspace.hasUnsaved && event.preventDefault()), []);

  const navigate: Navigate = (name, prepare) => {
    prepare(workspace.sessionAt(name)!);
    location.hash = name;
  };

  return (
    <>
      <header class="masthead">
        <a class="brand" href="#home">
          diffdx
        </a>
        {session && <a href="#home">‹ All jobs</a>}
        <p>Your data stay on this computer</p>
      </header>
      <main ref={main} class={isDragging ? 'dragging' : undefined}>
        {!session && (
          <Home news={[news, waiting && `Now choose what to do with ${waiting.name}.`].filter(Boolean).join(' ')}>
            <OpenModels workspace={workspace} onFile={openModel} />
          </Home>
        )}
        {session && isCalculator && <CalculatorScreen session={session} workspace={workspace} />}
        {session && !isCalculator && <JobScreen key={route} session={session} navigate={navigate} />}
      </main>
      <Footer />
    </>
  );
}
