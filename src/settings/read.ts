import { lstatSync, readFileSync } from 'node:fs';
import { getNodeValue, stripComments, visit } from 'jsonc-parser';
import { causeOf, errorCode, UserError } from '../errors.ts';
import { parseDocument } from '../system/json-edit.ts';
import type { JsonObject } from '../system/json.ts';
import { settingsFile } from '../system/paths.ts';
import { defaults, type Settings } from './schema.ts';
import { flatten } from './validate.ts';

export const FORMAT_VERSION = 1;

/** Throws a `UserError` that names the file and the cause. A missing file means the defaults. */
export function readSettings(file: string = settingsFile()): Settings {
  return { ...defaults, ...readChosen(file) };
}

/** Only what the file sets, by dotted key. */
export function readChosen(file: string = settingsFile()): JsonObject {
  try {
    return Object.fromEntries(parseSettings(readSettingsText(file)));
  } catch (error) {
    throw new UserError(`cannot use ${file}: ${causeOf(error)}`);
  }
}

export function readSettingsText(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
    if (lstatSync(file, { throwIfNoEntry: false })) throw new UserError('it is a link to a file that is missing');
    return '{}\n';
  }
}

/** The values that a settings text sets, by dotted key. Comments and trailing commas are welcome. */
export function parseSettings(text: string): [string, unknown][] {
  if (text.includes('\0') || text.includes('\uFFFD')) throw new UserError('it is not UTF-8 text; save it as UTF-8');
  // A save that was cut short must not bring back the defaults, which send prompts.
  if (stripComments(text).trim() === '') throw new UserError('it is empty; write {} or delete it for the defaults');
  const parsed = structuredClone(getNodeValue(parseDocument(text))) as JsonObject;
  refuseRepeatedKeys(text);
  const { version = FORMAT_VERSION, ...values } = parsed;
  if (version !== FORMAT_VERSION) {
    throw new UserError(`its format version is not ${FORMAT_VERSION}; a newer alera-titles may have written it`);
  }
  return flatten(values);
}

/** The last one would count, while `config set` changes the first. */
function refuseRepeatedKeys(text: string): void {
  const seen = new Set<string>();
  visit(text, {
    onObjectProperty(name, _offset, _length, line, _column, parents) {
      const key = JSON.stringify([...parents(), name]);
      if (seen.has(key)) throw new UserError(`line ${line + 1} repeats the key ${JSON.stringify(name.slice(0, 40))}`);
      seen.add(key);
    },
  });
}

/** For work that a broken settings file must not stand in the way of, such as `uninstall`. */
export function settingsOrDefaults(): Settings {
  try {
    return readSettings();
  } catch {
    return defaults;
  }
}
