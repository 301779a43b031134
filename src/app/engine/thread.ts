import { type Remote, wrap } from 'comlink';

export interface Thread<Api> {
  api: Remote<Api>;
  /** Rejects if the worker cannot start, or dies. Its calls would otherwise never return. */
  failure: Promise<never>;
  /** Ends it at once, with any workers that it started. */
  stop(): void;
}

/** Starts a worker from the page's own script, as a page opened from a file may load no other. */
export function startThread<Api>(script: Blob): Thread<Api> {
  const url = URL.createObjectURL(script);
  const worker = new Worker(url);
  return {
    api: wrap<Api>(worker),
    failure: new Promise((_, reject) => {
      worker.onerror = ({ message }) => reject(new Error(message ?? 'The browser did not start a worker.'));
    }),
    stop() {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}
