import { cpSync, existsSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { packageRoot } from '../../package.ts';
import { buildId } from '../../system/build-id.ts';
import { managedPaths } from '../../system/paths.ts';

const PARTS = ['package.json', 'bin', 'dist', 'shell-hooks'];
const SPARE_NAME = /^spare-[\da-f]{12}$/;

/** Where the launcher finds this build once the package itself is gone. */
export function sparePath(): string {
  return join(managedPaths().folder, `spare-${buildId()}`);
}

export function runsFromSpare(): boolean {
  return SPARE_NAME.test(basename(packageRoot));
}

/** Copies under a temporary name and then renames, so that nobody sees half a copy. */
export function keepSpare(spare: string): void {
  if (existsSync(spare)) return;
  const unfinished = mkdtempSync(`${spare}.`);
  try {
    for (const part of PARTS) cpSync(join(packageRoot, part), join(unfinished, part), { recursive: true });
    renameSync(unfinished, spare);
  } catch (error) {
    if (!existsSync(spare)) throw error;
  } finally {
    rmSync(unfinished, { recursive: true, force: true });
  }
}

export function removeSpares(except?: string): void {
  const { folder } = managedPaths();
  for (const name of readdirSync(folder)) {
    const kept = except !== undefined && name.startsWith(basename(except));
    if (name.startsWith('spare-') && !kept) rmSync(join(folder, name), { recursive: true, force: true });
  }
}
