import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import Conf from 'conf';
import { applyEdits, modify } from 'jsonc-parser';
import { causeOf, UserError } from '../errors.ts';
import type { JsonObject } from '../json.ts';
import { makePrivateFolder, settingsFile } from '../paths.ts';
import { FORMAT_VERSION, parseSettings, readSettings, readSettingsText } from './read.ts';
import { fields, type Settings } from './schema.ts';
import { checkValue } from './validate.ts';

/** Sets values by dotted key, keeping the file's comments, layout and symlink. A broken file is left as it is. */
export function writeSettings(changes: readonly [string, unknown][], file: string = settingsFile()): void {
  for (const [key, value] of changes) checkValue(key, value);
  readSettings(file);
  try {
    if (!existsSync(file)) makePrivateFolder(dirname(file));
    const store = new Conf({
      cwd: dirname(file),
      configName: basename(file, '.json'),
      configFileMode: 0o600,
      deserialize: () => ({}),
      serialize: (values) => withValues(readSettingsText(file), values),
    });
    store.store = Object.fromEntries(changes);
  } catch (error) {
    throw new UserError(`cannot write ${file}: ${causeOf(error)}`);
  }
}

/** Every setting that means the same on another machine. */
export function exportSettings(settings: Settings): string {
  return withValues('{}\n', Object.fromEntries(Object.entries(settings).filter(([key]) => !fields.get(key)?.local)));
}

/** Merges an export into the file, all or nothing. Returns the keys that were left out as tied to one machine. */
export function importSettings(text: string, file: string = settingsFile()): string[] {
  let values: [string, unknown][];
  try {
    values = parseSettings(text);
    if (values.length === 0) throw new UserError('it holds no settings');
  } catch (error) {
    throw new UserError(`nothing was imported: ${causeOf(error)}`);
  }
  const isLocal = ([key]: [string, unknown]): boolean => fields.get(key)?.local === true;
  writeSettings(
    values.filter((value) => !isLocal(value)),
    file,
  );
  return values.filter(isLocal).map(([key]) => key);
}

function withValues(original: string, values: JsonObject): string {
  const indent = /^[ \t]+(?=")/m.exec(original)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
  let text = original;
  for (const [key, value] of Object.entries({ version: FORMAT_VERSION, ...values })) {
    text = applyEdits(text, modify(text, key.split('.'), value, { formattingOptions }));
  }
  return text;
}
