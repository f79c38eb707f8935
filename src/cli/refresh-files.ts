import { causeOf } from '../errors.ts';

/** Brings the managed files up to date for a watcher's start. */
export async function refreshFiles(): Promise<void> {
  const { noteNamespaces, refreshManagedFiles } = await import('../setup/managed/scripts.ts');
  // The watcher must start even if these files cannot be written, since the older ones still work.
  try {
    refreshManagedFiles();
    noteNamespaces();
  } catch (error) {
    console.error(`alera-titles: ${causeOf(error)}`);
  }
}
