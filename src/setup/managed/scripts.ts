import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { causeOf, UserError } from '../../errors.ts';
import { packageRoot } from '../../package.ts';
import { configHome, dataHome, makePrivateFolder, managedPaths, stateHome } from '../../system/paths.ts';
import { shellQuote } from '../../text/shell-quote.ts';
import { refreshOwnFiles } from './refresh.ts';
import { keepSpare, removeSpares, runsFromSpare, sparePath } from './spare-copy.ts';
import { fillTemplate } from './templates.ts';

/** Puts the hook and the launcher at their stable paths, and brings them and every installed plugin up to date. */
export function refreshManagedFiles(): void {
  const { folder, hook, launcher } = managedPaths();
  try {
    makePrivateFolder(folder);
    const spare = sparePath();
    const values = {
      NODE: process.execPath,
      PACKAGE: resolve(packageRoot),
      SPARE: spare,
      CONFIG_HOME: configHome(),
      STATE_HOME: stateHome(),
      DATA_HOME: dataHome(),
    };
    // The launcher first: a hook that is in place needs it.
    writeScript(
      launcher,
      runsFromSpare() && existsSync(launcher) ? withThisNode(launcher) : fillTemplate('launcher.sh', values),
    );
    writeScript(hook, fillTemplate('hook.sh', values));
    keepSpare(spare);
    removeSpares(spare);
  } catch (error) {
    throw new UserError(`cannot write to ${folder}: ${causeOf(error)}`);
  }
  refreshOwnFiles();
}

export function removeManagedFiles(): void {
  const { folder, hook, launcher, leftOut } = managedPaths();
  if (!existsSync(folder)) return;
  for (const path of [hook, launcher, leftOut]) rmSync(path, { force: true, recursive: true });
  removeSpares();
}

export function leaveOut(agent: string): void {
  const { hook, leftOut } = managedPaths();
  if (!existsSync(hook)) return;
  makePrivateFolder(leftOut);
  writeFileSync(join(leftOut, agent), '', { mode: 0o600 });
}

export function takeIn(agent: string): void {
  rmSync(join(managedPaths().leftOut, agent), { force: true });
}

/** It keeps the package's own path, so that a package installed there again takes over. */
function withThisNode(launcher: string): string {
  return readFileSync(launcher, 'utf8').replace(/^node=.*/m, () => `node=${shellQuote(process.execPath)}`);
}

function writeScript(file: string, content: string): void {
  const runnable = ((statSync(file, { throwIfNoEntry: false })?.mode ?? 0) & 0o100) !== 0;
  if (!runnable || readFileSync(file, 'utf8') !== content) writeFileAtomic.sync(file, content, { mode: 0o700 });
}
