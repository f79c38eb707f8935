import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import Conf from 'conf';
import { causeOf, UserError } from '../errors.ts';
import { setValue } from '../system/json-edit.ts';
import type { JsonObject } from '../system/json.ts';
import { makePrivateFolder, settingsFile } from '../system/paths.ts';
import { FORMAT_VERSION, parseSettings, readChosen, readSettings, readSettingsText } from './read.ts';
import { fields, type Settings } from './schema.ts';
import { checkValue } from './validate.ts';

/** Sets values by dotted key, keeping the file's comments, layout, mode and symlink. A broken file is left as it is. */
export function writeSettings(changes: readonly [string, unknown][], file: string = settingsFile()): void {
  for (const [key, value] of changes) checkValue(key, value);
  readSettings(file);
  try {
    const existing = statSync(file, { throwIfNoEntry: false });
    if (!existing) makePrivateFolder(dirname(file));
    const store = new Conf({
      cwd: dirname(file),
      configName: basename(file, '.json'),
      configFileMode: existing ? existing.mode & 0o777 : 0o600,
      deserialize: () => ({}),
      serialize: (values) => withValues(readSettingsText(file), values),
    });
    store.store = Object.fromEntries(changes);
  } catch (error) {
    throw new UserError(`cannot write ${file}: ${causeOf(error)}`);
  }
}

/** What the user has set and means the same on another machine. Defaults would undo that machine's own choices. */
export function exportSettings(file: string = settingsFile()): string {
  return withValues('{}\n', Object.fromEntries(Object.entries(readChosen(file)).filter(([key]) => !isLocal(key))));
}

/** Merges an export into the file, all or nothing. Returns the keys that changed, and those tied to one machine. */
export function importSettings(text: string, file: string = settingsFile()): { changed: string[]; skipped: string[] } {
  let values: [string, unknown][];
  try {
    values = parseSettings(text);
    if (values.length === 0) throw new UserError('it holds no settings');
  } catch (error) {
    throw new UserError(`nothing was imported: ${causeOf(error)}`);
  }
  const before = readSettings(file);
  const changes = values
    .map(([key, value]): [string, unknown] => [
      key,
      key === 'profiles' ? { ...before.profiles, ...(value as object) } : value,
    ])
    .filter(([key, value]) => !isLocal(key) && !isDeepStrictEqual(value, before[key as keyof Settings]));
  writeSettings(changes, file);
  return { changed: changes.map(([key]) => key), skipped: values.map(([key]) => key).filter(isLocal) };
}

function isLocal(key: string): boolean {
  return fields.get(key)?.local === true;
}

function withValues(original: string, values: JsonObject): string {
  const entries = Object.entries({ version: FORMAT_VERSION, ...values });
  return entries.reduce((text, [key, value]) => setValue(text, key.split('.'), value), original);
}
