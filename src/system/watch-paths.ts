import { watch, type ChokidarOptions } from 'chokidar';
import { errorCode } from '../errors.ts';

const POLL_MS = 100;

interface Listeners {
  /** Something may have changed. The name is that of the folder's entry, where the system gives one. */
  changed(name?: string): void;
  /** The system cannot report changes, so from now on `changed` is called on a timer. */
  polling(cause: string): void;
}

/** Watches the `roots`, and below them only what is `wanted`. Returns the function that ends the watch. */
export function watchPaths(
  roots: string[],
  wanted: string[],
  { changed, polling }: Listeners,
  options: ChokidarOptions = {},
): () => void {
  let timer: NodeJS.Timeout | undefined;
  // We do not use chokidar's own polling, which mistakes a backslash for a separator just as its watching does.
  const poll = (cause: string): void => {
    if (timer) return;
    timer = setInterval(changed, POLL_MS);
    polling(cause);
  };
  if (wanted.some((path) => path.includes('\\'))) {
    poll('the path has a backslash');
    return () => clearInterval(timer);
  }
  // On macOS the default backend would report every change anywhere below a root, which may be the home folder.
  const ignored = (path: string): boolean => !wanted.includes(path);
  const files = watch(roots, { backend: 'native', ignoreInitial: true, ignored, ...options })
    // Raw events come at once, while the others wait for a listing of the folder.
    .on('raw', (_, name) => changed(name ?? undefined))
    .on('all', () => changed())
    .on('ready', () => changed())
    .on('error', (error) => poll(explain(errorCode(error))));
  return () => {
    clearInterval(timer);
    void files.close();
  };
}

function explain(code = 'unknown error'): string {
  return code === 'ENOSPC' || code === 'EMFILE' ? 'the system has no file watches left' : code;
}
