import { readSettings } from '../settings/read.ts';
import { defaults, type Settings } from '../settings/schema.ts';

/** For work that a broken settings file must not stand in the way of, such as `uninstall`. */
export function settingsOrDefaults(): Settings {
  try {
    return readSettings();
  } catch {
    return defaults;
  }
}
