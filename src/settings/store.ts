import { lstatSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import Conf from 'conf';
import { causeOf, errorCode, UserError } from '../errors.ts';
import { updateDocument } from '../system/json-edit.ts';
import type { JsonObject } from '../system/json.ts';
import { makePrivateFolder } from '../system/paths.ts';
import { FORMAT, parseSettings, type Format } from './format.ts';
import { flatten } from './validate.ts';

export const NO_SETTINGS = '{}\n';

/** The settings file, read once and migrated to the current format. */
export interface SettingsStore {
  /** The checked values that the file set when it was opened, by dotted key. */
  chosen: JsonObject;
  /** Writes checked values by dotted key. The file keeps its comments, layout and mode, and a symlink stays one. */
  save(changes: readonly [string, unknown][]): void;
}

/** Opening never writes. Throws a `UserError` that names the file and the cause. A missing file sets nothing. */
export function openSettings(file: string, format: Format = FORMAT): SettingsStore {
  return explained(`cannot use ${file}`, () => {
    const mode = modeOf(file);
    const conf = openConf(file, format, mode === undefined ? { text: NO_SETTINGS } : { mode });
    return {
      chosen: chosenIn(conf),
      save: (changes) =>
        explained(`cannot write ${file}`, () => {
          for (const [key, value] of changes) conf.set(key, value);
          makePrivateFolder(dirname(file));
          conf.save();
        }),
    };
  });
}

/** The checked values of an export, by dotted key. An export is migrated just as the settings file is. */
export function readExport(text: string, format: Format = FORMAT): JsonObject {
  return chosenIn(openConf('export.json', format, { text }));
}

/** With `text`, conf takes that for the file's content and does not read the file. */
function openConf(
  file: string,
  format: Format,
  { text, mode = 0o600 }: { text?: string; mode?: number },
): Conf<JsonObject> & { save(): void } {
  let original = NO_SETTINGS;
  // conf looks for the format version under `__internal__`, while our files have it in `version`.
  const deserialize = (content: string): JsonObject => {
    original = content;
    const { version, values } = parseSettings(content, format);
    if ('__internal__' in values) throw new UserError('there is no setting "__internal__"');
    return { ...values, __internal__: { migrations: { version: `${version}.0.0` } } };
  };
  const serialize = (store: JsonObject): string =>
    updateDocument(original, { version: format.version, ...withoutInternals(store) });

  // Left alone, conf reads the file at each access and writes it at each change, also those of a migration.
  let held = text === undefined ? undefined : deserialize(text);
  class BufferedConf extends Conf<JsonObject> {
    override get store(): JsonObject {
      return (held ??= super.store);
    }
    override set store(values: JsonObject) {
      held = values;
    }
    save(): void {
      super.store = this.store;
    }
  }
  let isMigrating = false;
  try {
    return new BufferedConf({
      cwd: dirname(file),
      configName: basename(file, '.json'),
      configFileMode: mode,
      projectVersion: `${format.version}.0.0`,
      // Even with no steps, conf would load semver to compare the versions.
      migrations: Object.keys(format.migrations).length > 0 ? format.migrations : undefined,
      beforeEachMigration: () => (isMigrating = true),
      deserialize,
      serialize,
    });
  } catch (error) {
    // `causeOf` would hide conf's message, which says what went wrong in the migration step.
    throw isMigrating && error instanceof Error ? new UserError(error.message) : error;
  }
}

function chosenIn(conf: Conf<JsonObject>): JsonObject {
  return Object.fromEntries(flatten(withoutInternals(conf.store)));
}

function withoutInternals(store: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(store).filter(([key]) => key !== '__internal__'));
}

/** The file's permissions, or undefined if there is no file yet. */
function modeOf(file: string): number | undefined {
  try {
    return statSync(file).mode & 0o777;
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
    if (lstatSync(file, { throwIfNoEntry: false })) throw new UserError('it is a link to a file that is missing');
    return undefined;
  }
}

/** Runs `work`, and puts `what` before the cause of any failure. */
export function explained<Result>(what: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new UserError(`${what}: ${causeOf(error)}`);
  }
}
