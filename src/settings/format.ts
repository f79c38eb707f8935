import type Conf from 'conf';
import { getNodeValue, stripComments, visit } from 'jsonc-parser';
import { UserError } from '../errors.ts';
import { parseDocument } from '../system/json-edit.ts';
import type { JsonObject } from '../system/json.ts';

export interface Format {
  /** The `version` that this build writes into the file. */
  version: number;
  /** Each step brings the settings up to the version in its key, which conf wants spelt as in `2.0.0`. */
  migrations: Record<string, (settings: Conf<JsonObject>) => void>;
}

/** To change the format, raise `version` and add a step here. Version 1 is the first, so there is no step yet. */
export const FORMAT: Format = { version: 1, migrations: {} };

/** Parses a settings file or an export, which may have comments and trailing commas. It checks no single setting. */
export function parseSettings(text: string, format: Format): { version: number; values: JsonObject } {
  if (text.includes('\0') || text.includes('\uFFFD')) throw new UserError('it is not UTF-8 text; save it as UTF-8');
  // An empty file may be a save that was cut short. Taking it for the defaults could send prompts that the user forbade.
  if (stripComments(text).trim() === '') throw new UserError('it is empty; write {} or delete it for the defaults');
  const { version = 1, ...values } = structuredClone(getNodeValue(parseDocument(text))) as JsonObject;
  refuseRepeatedKeys(text);
  if (typeof version !== 'number' || !Number.isInteger(version) || version < 1) {
    throw new UserError(`its format version must be a whole number without quotes, such as ${format.version}`);
  }
  if (version > format.version) {
    throw new UserError(`its format version is not ${format.version}; a newer alera-titles may have written it`);
  }
  return { version, values };
}

/** With a repeated key only the last value would count, and a user who edits the first would see no effect. */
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
