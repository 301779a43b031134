import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Session, Shown } from '../session.js';
import { Article } from './article.js';
import { Command } from './command.js';
import { Menu } from './menu.js';
import { NextSteps } from './next-steps.js';
import type { Navigate } from './route.js';

interface Props {
  session: Session;
  shown: Shown;
  navigate: Navigate;
  /** How the file was read. */
  children: ComponentChildren;
}

export function Result({ session, shown, navigate, children }: Props): JSX.Element {
  const { form, job, progress } = session;
  const [wantsData, setWantsData] = useState(false);
  const region = useRef<HTMLElement>(null);
  const isStale = !form.isAt(shown.stamp);
  useLayoutEffect(() => {
    setWantsData(false);
    // Whoever changed a field during the run may still be typing in it.
    if (job.isLive || isStale) return;
    region.current!.focus({ preventScroll: true });
    // On a phone the report is below the form.
    if (region.current!.offsetTop > innerHeight / 2) region.current!.scrollIntoView();
    else scrollTo(0, 0);
  }, [shown]);
  useLayoutEffect(() => setWantsData(!shown.stamp.includes(form.file)), [form.file]);
  useLayoutEffect(() => {
    const keptOnPaper = (): void => {
      shown.isUnsaved = false;
    };
    addEventListener('beforeprint', keptOnPaper);
    return () => removeEventListener('beforeprint', keptOnPaper);
  }, [shown]);
  const showsData = wantsData && !!children;
  const advice = progress?.isRun
    ? 'A new one is on its way'
    : job.isLive
      ? 'Mend the marked field'
      : 'Press Run for a new one';
  return (
    <section ref={region} class="result" aria-label="Result" aria-busy={progress?.isRun} tabIndex={-1}>
      <div class="toolbar">
        {children && (
          <div class="switch">
            <button type="button" aria-pressed={!showsData} onClick={() => setWantsData(false)}>
              Report
            </button>
            <button type="button" aria-pressed={showsData} onClick={() => setWantsData(true)}>
              Data
            </button>
          </div>
        )}
        <button type="button" onClick={() => print()}>
          Print
        </button>
        <Menu
          title="Save"
          items={shown.downloads.map((one) => ({ label: one.label, choose: () => session.download(one) }))}
        />
      </div>
      {isStale && !(job.isLive && progress) && (
        <p class="notice stale" role="status">
          This report is out of date: it is for your earlier choices or data. <span>{advice}.</span>
        </p>
      )}
      <div class={showsData ? 'reported only-in-print' : 'reported'}>
        {shown.made && <NextSteps session={session} made={shown.made} navigate={navigate} />}
        <Article html={shown.html} form={form} />
        <Command session={session} shown={shown} />
      </div>
      {showsData && children}
    </section>
  );
}
