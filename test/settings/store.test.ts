import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import type { Format } from '../../src/settings/format.ts';
import { openSettings, readExport } from '../../src/settings/store.ts';
import { createSandbox } from '../helpers/scene.ts';

/** An invented later format, in which `width` has become `maxWidth`. */
const later: Format = {
  version: 2,
  migrations: {
    '2.0.0': (settings) => {
      settings.set('maxWidth', settings.get('width'));
      settings.delete('width');
    },
  },
};
const older = '{\n  "version": 1,\n  "draft": false, // too jumpy\n  "width": 20\n}\n';

test('reading creates neither the file nor its folder', () => {
  const { settingsFile } = createSandbox();
  expect(openSettings(settingsFile).chosen).toEqual({});
  expect(existsSync(dirname(settingsFile))).toBe(false);
});

test('an older file is migrated in memory, and stored with its comments at the next change', () => {
  const file = createSandbox().write('config.json', older);
  const stamp = () => [statSync(file).ino, statSync(file).ctimeMs];
  const before = stamp();
  const store = openSettings(file, later);
  expect(store.chosen).toEqual({ draft: false, maxWidth: 20 });
  expect(stamp()).toEqual(before);

  store.save([['language', 'Deutsch']]);
  expect(readFileSync(file, 'utf8')).toBe(
    '{\n  "version": 2,\n  "draft": false, // too jumpy\n  "maxWidth": 20,\n  "language": "Deutsch"\n}\n',
  );
  // A second run of the step would fail, as `width` is gone.
  expect(openSettings(file, later).chosen).toEqual({ draft: false, maxWidth: 20, language: 'Deutsch' });
});

test('an older export is migrated too', () => {
  expect(readExport(older, later)).toEqual({ draft: false, maxWidth: 20 });
});

test('a migration that fails names its cause and leaves the file alone', () => {
  const file = createSandbox().write('config.json', older);
  const step = () => {
    throw new Error('no room for maxWidth');
  };
  const failing: Format = { version: 2, migrations: { '2.0.0': step } };
  expect(() => openSettings(file, failing)).toThrow(/^cannot use .*config\.json: .*migration.*maxWidth/);
  expect(readFileSync(file, 'utf8')).toBe(older);
});

test('replacing the profiles drops those that are gone, and keeps the comments of the others', () => {
  const kept = '    "a.b": {\n      "command": "pi" // cheap\n    }';
  const around = (profiles: string) => `{\n  "version": 1,\n  "profiles": {\n${profiles}\n  }\n}\n`;
  const file = createSandbox().write('config.json', around(`${kept},\n    "old": { "command": "amp" }`));
  openSettings(file).save([['profiles', { 'a.b': { command: 'pi' } }]]);
  expect(readFileSync(file, 'utf8')).toBe(around(kept));
});
