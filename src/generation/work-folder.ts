import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { makePrivateFolder, statePaths } from '../system/paths.ts';
import { processes } from '../system/processes.ts';

let ownPrefix: string | undefined;

/** The folder is not under /tmp, where anyone can write, because agents read settings from every folder above theirs. */
export async function inWorkFolder<Result>(
  fixedName: string | undefined,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  const root = statePaths().work;
  makePrivateFolder(join(root, fixedName ?? ''));
  if (fixedName) return work(join(root, fixedName));
  const folder = mkdtempSync(join(root, (ownPrefix ??= prefixOf(process.pid))));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Removes the temporary folders of processes that died before they could. */
export function removeAbandonedFolders(): void {
  const root = statePaths().work;
  for (const name of existsSync(root) ? readdirSync(root) : []) {
    const owner = Number.parseInt(name, 10);
    if (owner > 0 && !name.startsWith(prefixOf(owner))) rmSync(join(root, name), { recursive: true, force: true });
  }
}

/** A pid can be in use again, so the name also holds the process's start time. */
function prefixOf(pid: number): string {
  return `${pid}-${processes.inspect(pid)?.started.replace(/\W/g, '') ?? 'ended'}-`;
}
