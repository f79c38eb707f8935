import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { causeOf, UserError } from '../../errors.ts';
import { packageRoot } from '../../package.ts';
import { fillCodeCache } from '../../system/code-cache.ts';
import { areSame, namespacesOf } from '../../system/namespaces.ts';
import { currentInstall, makePrivateFolder, managedPaths, nodeOf } from '../../system/paths.ts';
import { shellQuote } from '../../text/shell-quote.ts';
import { removeInstall, saveInstall } from './record.ts';
import { refreshOwnFiles } from './refresh.ts';
import { keepSpare, removeSpares, runsFromSpare, sparePath } from './spare-copy.ts';
import { fillTemplate } from './templates.ts';

/** Puts the hook and the launcher at their stable paths, and brings them and every installed plugin up to date. */
export function refreshManagedFiles(): void {
  const { folder, hook, launcher } = managedPaths();
  try {
    const install = currentInstall();
    const node = nodeOf(install);
    saveInstall({ ...install, node });
    const spare = sparePath();
    const values = {
      NODE: node,
      PACKAGE: resolve(packageRoot),
      SPARE: spare,
      HOME: install.home,
      PATH: install.variables.PATH ?? '',
      SYSTEM_ROOT: install.variables.ALERA_TITLES_SYSTEM_ROOT ?? '',
      CONFIG_HOME: install.config,
      STATE_HOME: install.state,
      DATA_HOME: install.data,
    };
    // The launcher is written first, because the hook runs it.
    writeScript(
      launcher,
      runsFromSpare() && existsSync(launcher) ? withNode(launcher, node) : fillTemplate('launcher.sh', values),
    );
    writeScript(hook, fillTemplate('hook.sh', values));
    keepSpare(spare);
    removeSpares(spare);
    fillCodeCache();
  } catch (error) {
    throw new UserError(`cannot write to ${folder}: ${causeOf(error)}`);
  }
  refreshOwnFiles();
}

/** Records the namespaces that a watcher may run in, since a restart of WSL or of a container renews them. */
export function noteNamespaces(): void {
  const install = currentInstall();
  const namespaces = namespacesOf('self');
  if (!areSame(install.namespaces, namespaces)) saveInstall({ ...install, namespaces });
}

export function removeManagedFiles(): void {
  const install = currentInstall();
  const { folder, hook, launcher, leftOut, codeCache } = managedPaths();
  if (!existsSync(folder)) return;
  removeSpares();
  for (const path of [hook, launcher, leftOut, codeCache]) rmSync(path, { force: true, recursive: true });
  removeInstall(install);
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

/** The launcher with only its Node changed. It keeps the package's path, so a package installed there again is used. */
function withNode(launcher: string, node: string): string {
  return readFileSync(launcher, 'utf8').replace(/^node=.*/m, () => `node=${shellQuote(node)}`);
}

function writeScript(file: string, content: string): void {
  const runnable = ((statSync(file, { throwIfNoEntry: false })?.mode ?? 0) & 0o100) !== 0;
  if (!runnable || readFileSync(file, 'utf8') !== content) writeFileAtomic.sync(file, content, { mode: 0o700 });
}
