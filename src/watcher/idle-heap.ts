const QUIET_MS = 15_000;

let timer: NodeJS.Timeout | undefined;

/** Gives unused memory back once the watcher has been quiet for a while. V8 does so only after 10 MB of growth. */
export function shrinkHeapWhenQuiet(): void {
  timer = timer?.refresh() ?? setTimeout(() => void shrinkHeap().catch(() => undefined), QUIET_MS).unref();
}

/** The session is within this process, and opens no port. Node can be built without it. */
async function shrinkHeap(): Promise<void> {
  const { Session } = await import('node:inspector/promises');
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  session.disconnect();
}
