import { errorCode } from '../errors.ts';

export interface WatchListeners {
  /** Something may have changed. The name is that of the folder's entry, where the system gives one. */
  changed(name?: string): void;
  /** The system cannot report changes, so from now on `changed` is called on a timer. */
  polling?(cause: string): void;
  pollMs?: number;
}

interface Poller {
  start(cause: string): void;
  startAfter(error: unknown): void;
  stop(): void;
}

/** The timer that stands in for a file watch that failed. */
export function pollerFor({ changed, polling, pollMs = 100 }: WatchListeners): Poller {
  let timer: NodeJS.Timeout | undefined;
  const start = (cause: string): void => {
    if (timer) return;
    timer = setInterval(changed, pollMs);
    polling?.(cause);
  };
  return { start, startAfter: (error) => start(explain(error)), stop: () => clearInterval(timer) };
}

function explain(error: unknown): string {
  const code = errorCode(error) ?? 'unknown error';
  return code === 'ENOSPC' || code === 'EMFILE' ? 'the system has no file watches left' : code;
}
