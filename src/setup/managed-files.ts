import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { causeOf, UserError } from '../errors.ts';
import { configHome, dataHome, makePrivateFolder, managedPaths, packageRoot, stateHome } from '../paths.ts';
import { shellQuote } from '../shell-quote.ts';

/** Puts the hook and the launcher at their stable paths, or brings them up to date. */
export function refreshManagedFiles(): void {
  const { folder, hook, launcher } = managedPaths();
  const values: Record<string, string> = {
    NODE: process.execPath,
    PACKAGE: join(packageRoot, '.'),
    CONFIG_HOME: configHome(),
    STATE_HOME: stateHome(),
    DATA_HOME: dataHome(),
  };
  try {
    makePrivateFolder(folder);
    for (const [file, template] of [
      [hook, 'hook.sh'],
      [launcher, 'launcher.sh'],
    ] as const) {
      const content = readFileSync(join(packageRoot, 'shell-hooks', template), 'utf8').replace(
        /'@([A-Z_]+)@'/g,
        (_, name: string) => shellQuote(values[name] ?? ''),
      );
      if (!existsSync(file) || readFileSync(file, 'utf8') !== content)
        writeFileAtomic.sync(file, content, { mode: 0o700 });
    }
  } catch (error) {
    throw new UserError(`cannot write to ${folder}: ${causeOf(error)}`);
  }
}
