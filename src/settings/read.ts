import { settingsFile } from '../system/paths.ts';
import { defaults, type Settings } from './schema.ts';
import { openSettings } from './store.ts';

/** Throws a `UserError` that names the file and the cause. A missing file means the defaults. */
export function readSettings(file: string = settingsFile()): Settings {
  return { ...defaults, ...openSettings(file).chosen };
}

/** For work that must go ahead even when the settings file is broken, such as `uninstall`. */
export function settingsOrDefaults(): Settings {
  try {
    return readSettings();
  } catch {
    return defaults;
  }
}
