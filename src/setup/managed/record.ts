import { cpSync, existsSync, lstatSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { isSameFile, readText } from '../../system/files.ts';
import { RECORD_NAME, RECORD_VERSION, type Install } from '../../system/install-record.ts';
import { makePrivateFolder, ownFolder, usualDataHome } from '../../system/paths.ts';
import { isLink } from '../edit/user-files.ts';

/** Stores the record. Commands look for it under `~/.local/share`, so a link there leads to any other data folder. */
export function saveInstall(install: Install): void {
  const folder = ownFolder(install.data);
  const usual = ownFolder(usualDataHome(install.home));
  makePrivateFolder(folder);
  const needsLink = !isSameFile(usual, folder);
  const links = [...new Set(needsLink ? [...install.links, usual] : install.links)].filter((link) => link !== folder);
  const text = `${JSON.stringify({ version: RECORD_VERSION, ...install, links }, undefined, 2)}\n`;
  const file = join(folder, RECORD_NAME);
  if (readText(file) !== text) writeFileAtomic.sync(file, text, { mode: 0o600 });
  try {
    if (needsLink) replaceWithLink(usual, folder, { overwrite: false });
  } catch {
    // In a read-only home there can be no link. Commands then find the record through XDG_DATA_HOME.
  }
}

export function removeInstall({ data, links }: Install): void {
  rmSync(join(ownFolder(data), RECORD_NAME), { force: true });
  for (const link of links.filter(isLink)) rmSync(link);
}

/** Moves what `old` holds into `folder` and leaves a link, so that the paths in agents' settings go on working. */
export function replaceWithLink(old: string, folder: string, { overwrite }: { overwrite: boolean }): void {
  if (existsSync(old) && lstatSync(old).isDirectory()) {
    cpSync(old, realpathSync(folder), { recursive: true, force: overwrite });
  }
  makePrivateFolder(dirname(old));
  rmSync(old, { recursive: true, force: true });
  symlinkSync(folder, old);
}
