import { appendFileSync, cpSync, existsSync, readdirSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { causeOf, errorCode, UserError } from '../../errors.ts';
import { connect } from '../../protocol/client.ts';
import { isSameFile, readText } from '../../system/files.ts';
import type { Install } from '../../system/install-record.ts';
import { namespacesOf } from '../../system/namespaces.ts';
import {
  assumeInstall,
  installFrom,
  JOURNALS,
  makePrivateFolder,
  ownFolder,
  recordedInstall,
  settingsFileOf,
  statePathsOf,
} from '../../system/paths.ts';
import { abbreviate, isLink, removeEmptyFolders } from '../edit/user-files.ts';
import { replaceWithLink, saveInstall } from './record.ts';
import { refreshManagedFiles } from './scripts.ts';

/** For the plan that `setup` shows: paths are as they will be after `installHere`, though nothing has moved yet. */
export function assumeInstallHere(): void {
  const here = installFrom(process.env);
  const config = existsSync(settingsFileOf(here)) ? here.config : (recordedInstall() ?? here).config;
  assumeInstall({ ...here, config });
}

/**
 * Makes this command's folders and environment those of the install, and brings along what was in the earlier folders.
 * Only `setup` and `install` do this. True if a watcher had to be stopped for it.
 */
export async function installHere(): Promise<boolean> {
  assumeInstall(undefined);
  const old = recordedInstall();
  const next = { ...installFrom(process.env), namespaces: namespacesOf('self'), links: old?.links ?? [] };
  const moves = old !== undefined && (['config', 'state', 'data'] as const).some((kind) => old[kind] !== next[kind]);
  const stopped = moves && (await stopWatchers([old, next]));
  try {
    if (moves) {
      copySettings(old, next);
      moveState(old, next);
      next.links = [...next.links, ...moveManagedFiles(old, next)];
    }
    saveInstall(next);
  } catch (error) {
    throw new UserError(`cannot ${moves ? 'move the install' : `write to ${ownFolder(next.data)}`}: ${causeOf(error)}`);
  }
  refreshManagedFiles();
  if (!moves) return false;
  // Until the hook was rewritten just now, it could still leave events in the old folder and start a watcher there.
  const stoppedLate = await stopWatchers([old, next]);
  moveState(old, next);
  return stopped || stoppedLate;
}

/** If the user has moved the state folder by hand, the old watcher answers at the new path. */
async function stopWatchers(installs: Install[]): Promise<boolean> {
  let stopped = false;
  for (const install of installs) {
    const watcher = await connect(statePathsOf(install).socket);
    await watcher?.stopWatcher();
    stopped ||= watcher !== undefined;
  }
  return stopped;
}

/** The old files stay, since they are the user's and may be part of their dotfiles. */
function copySettings(old: Install, next: Install): void {
  const [from, to] = [settingsFileOf(old), settingsFileOf(next)];
  if (!existsSync(from) || isSameFile(from, to)) return;
  if (existsSync(to)) return console.log(`Settings now come from ${abbreviate(to)}, not ${abbreviate(from)}.`);
  makePrivateFolder(dirname(to));
  cpSync(realpathSync(dirname(from)), realpathSync(dirname(to)), { recursive: true, force: false });
  console.log(`Copied your settings to ${abbreviate(to)}; ${abbreviate(from)} is no longer read.`);
}

function moveState(old: Install, next: Install): void {
  const [from, to] = [statePathsOf(old), statePathsOf(next)];
  if (!existsSync(from.folder) || isSameFile(from.folder, to.folder)) return;
  makePrivateFolder(to.folder);
  for (const journal of JOURNALS) {
    // A later line wins, so appending keeps the entries of both. Only the first line is a header.
    if (readText(to[journal]).endsWith('\n')) appendFileSync(to[journal], readText(from[journal]).replace(/^.*\n/, ''));
    else moveInto(from[journal], to[journal]);
  }
  for (const part of ['stopped', 'log'] as const) moveInto(from[part], to[part]);
  for (const part of ['inbox', 'panes', 'servers'] as const) {
    makePrivateFolder(to[part]);
    const names = existsSync(from[part]) ? readdirSync(from[part]) : [];
    for (const name of names) moveInto(join(from[part], name), join(to[part], name));
  }
  rmSync(from.folder, { recursive: true, force: true });
  // Hosts that share this home share the hook too, so they will look for their journals in the new place.
  for (const host of readdirSync(dirname(from.folder))) {
    for (const journal of JOURNALS) {
      const [file = '', copy = ''] = [from, to].map(({ folder }) => join(dirname(folder), host, basename(to[journal])));
      if (!existsSync(file)) continue;
      makePrivateFolder(dirname(copy));
      cpSync(file, copy, { force: false });
    }
  }
  removeEmptyFolders(from.folder, dirname(from.folder));
}

function moveInto(from: string, to: string): void {
  try {
    renameSync(from, to);
  } catch (error) {
    // A rename cannot cross disks or join two folders.
    if (errorCode(error) !== 'ENOENT') cpSync(from, to, { recursive: true, preserveTimestamps: true });
  }
}

/** Returns the links that it made. */
function moveManagedFiles(old: Install, next: Install): string[] {
  const [from, to] = [ownFolder(old.data), ownFolder(next.data)];
  if (old.links.includes(to) && isLink(to)) rmSync(to);
  if (isSameFile(from, to)) return [];
  makePrivateFolder(to);
  replaceWithLink(from, to, { overwrite: true });
  return [from];
}
