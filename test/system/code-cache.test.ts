import { chownSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { requireCached } from '../../src/system/code-cache.ts';
import { createSandbox } from '../helpers/scene.ts';
import { canBeNobody, NOBODY } from '../helpers/users.ts';

const PADDING = `// ${'-'.repeat(10_000)}`;

function cachedBundle() {
  const sandbox = createSandbox();
  const write = (name: string) =>
    sandbox.write('chunk.js', `exports.name = require('node:path').basename('/${name}'); ${PADDING}`);
  write('one');
  const entry = sandbox.write('entry.js', "module.exports = require('./chunk.js');");
  const folder = join(sandbox.home, 'cache');
  mkdirSync(folder);
  expect(requireCached(entry, folder)).toEqual({ name: 'one' });
  return { sandbox, write, entry, folder, cache: join(folder, readdirSync(folder)[0]!) };
}

async function installed() {
  const sandbox = createSandbox();
  expect(await sandbox.cli(['install', 'bash'])).toMatchObject({ exitCode: 0 });
  return { sandbox, folder: sandbox.managed.codeCache };
}

test('the cache is private, and is written only once', () => {
  const { entry, folder, cache } = cachedBundle();
  const { mode, ctimeMs } = statSync(cache);
  expect(mode & 0o777).toBe(0o600);
  expect(requireCached(entry, folder)).toEqual({ name: 'one' });
  expect(statSync(cache).ctimeMs).toBe(ctimeMs);
});

test('a chunk runs only once', () => {
  const { sandbox, folder } = cachedBundle();
  const entry = sandbox.write('twice.js', "module.exports = require('./chunk.js') === require('./chunk.js');");
  expect(requireCached(entry, folder)).toBe(true);
});

test('a cache of other code of the same length is not run', () => {
  const { write, entry, folder } = cachedBundle();
  write('two');
  expect(requireCached(entry, folder)).toEqual({ name: 'two' });
});

test.each([
  ['emptied', () => Buffer.alloc(0)],
  ['cut short', (bytes: Buffer) => bytes.subarray(0, 10)],
  ['changed', (bytes: Buffer) => Buffer.from(bytes.toString('latin1').replace('/one', '/bad'), 'latin1')],
])('a cache that has been %s is replaced', (_, damage) => {
  const { entry, folder, cache } = cachedBundle();
  const damaged = damage(readFileSync(cache));
  writeFileSync(cache, damaged);
  expect(requireCached(entry, folder)).toEqual({ name: 'one' });
  expect(readFileSync(cache)).not.toEqual(damaged);
});

test('the bundle loads where no cache can be written', () => {
  const { entry, cache } = cachedBundle();
  expect(requireCached(entry, join(cache, 'below-a-file'))).toEqual({ name: 'one' });
});

test("commands fill an install's cache, and the next install drops what other builds left there", async () => {
  const { sandbox, folder } = await installed();
  await sandbox.cli(['config', 'get', 'provider']);
  writeFileSync(join(folder, 'chunk-OLDER.js@v20.19.0'), '');
  await sandbox.cli(['install', 'bash']);
  expect(readdirSync(folder)).toContain(`cli.js@${process.version}`);
  expect(readdirSync(folder)).not.toContain('chunk-OLDER.js@v20.19.0');
});

test.runIf(canBeNobody)("root leaves another user's cache alone", async () => {
  const { sandbox, folder } = await installed();
  chownSync(folder, NOBODY, NOBODY);
  expect(await sandbox.cli(['--version'])).toMatchObject({ exitCode: 0 });
  expect(readdirSync(folder)).toEqual([]);
});
