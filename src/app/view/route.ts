import { useLayoutEffect, useState } from 'preact/hooks';
import type { Session } from '../session.js';
import { exampleRoute } from '../workspace.js';

/** Goes to a job's screen, having prepared its session. */
export type Navigate = (job: string, prepare: (session: Session) => void) => void;

/** The screen's name, kept in the address so that the browser's Back button works. */
export function useRoute(): string {
  const [route, setRoute] = useState(location.hash.slice(1));
  useLayoutEffect(() => addEventListener('hashchange', () => setRoute(location.hash.slice(1))), []);
  return route;
}

export function showExample(job: string): void {
  location.hash = exampleRoute(job);
}
