import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../errors.ts';
import { setValue } from '../system/json-edit.ts';
import { settingsFile } from '../system/paths.ts';
import { FORMAT } from './format.ts';
import { defaults, fields, type Settings } from './schema.ts';
import { explained, NO_SETTINGS, openSettings, readExport } from './store.ts';
import { checkValue } from './validate.ts';

export interface ImportResult {
  changed: string[];
  /** The keys that were left out because they are tied to one machine. */
  skipped: string[];
  /** All settings, as they are after the import. */
  settings: Settings;
}

/** Sets values by dotted key. A broken file is left as it is. */
export function writeSettings(changes: readonly [string, unknown][], file: string = settingsFile()): void {
  for (const [key, value] of changes) checkValue(key, value);
  openSettings(file).save(changes);
}

/** The portable settings that the user has set. Defaults stay out, as they would undo the other machine's choices. */
export function exportSettings(file: string = settingsFile()): string {
  return Object.entries({ version: FORMAT.version, ...openSettings(file).chosen })
    .filter(([key]) => !isLocal(key))
    .reduce((text, [key, value]) => setValue(text, key.split('.'), value), NO_SETTINGS);
}

/** Merges an export into the settings file, all or nothing. */
export function importSettings(text: string, file: string = settingsFile()): ImportResult {
  const values = Object.entries(explained('nothing was imported', () => readExport(text)));
  if (values.length === 0) throw new UserError('nothing was imported: it holds no settings');
  const store = openSettings(file);
  const before: Settings = { ...defaults, ...store.chosen };
  const changes = values
    .map(([key, value]): [string, unknown] => [
      key,
      key === 'profiles' ? { ...before.profiles, ...(value as object) } : value,
    ])
    .filter(([key, value]) => !isLocal(key) && !isDeepStrictEqual(value, before[key as keyof Settings]));
  store.save(changes);
  return {
    changed: changes.map(([key]) => key),
    skipped: values.map(([key]) => key).filter(isLocal),
    settings: { ...before, ...Object.fromEntries(changes) },
  };
}

function isLocal(key: string): boolean {
  return fields.get(key)?.local === true;
}
