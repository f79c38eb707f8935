import { chownSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { packageRoot } from '../../src/package.ts';
import { requireCached } from '../../src/system/code-cache.ts';
import { createSandbox } from '../helpers/scene.ts';
import { canBeNobody, NOBODY } from '../helpers/users.ts';

const PADDING = `// ${'-'.repeat(10_000)}`;

function load(entry: string, folder: string) {
  const { exports, saveCache } = requireCached(entry, folder);
  saveCache();
  return exports;
}

function cachedBundle() {
  const sandbox = createSandbox();
  const write = (name: string) =>
    sandbox.write('chunk.js', `exports.name = require('node:path').basename('/${name}'); ${PADDING}`);
  write('one');
  const entry = sandbox.write('entry.js', "module.exports = require('./chunk.js');");
  const folder = join(sandbox.home, 'cache');
  mkdirSync(folder);
  expect(load(entry, folder)).toEqual({ name: 'one' });
  return { sandbox, write, entry, folder, cache: join(folder, readdirSync(folder)[0]!) };
}

/** The built file that holds the commands' help. */
function programChunk() {
  const dist = join(packageRoot, 'dist');
  const holdsHelp = (name: string) => readFileSync(join(dist, name), 'utf8').includes('start here: show the edits');
  return readdirSync(dist).find((name) => name.endsWith('.js') && holdsHelp(name))!;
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
  expect(load(entry, folder)).toEqual({ name: 'one' });
  expect(statSync(cache).ctimeMs).toBe(ctimeMs);
});

test('the cache gains the functions that have run since it was written', () => {
  const { sandbox, folder } = cachedBundle();
  const entry = sandbox.write('lazy.js', `module.exports = () => [${'Math.random(),'.repeat(1000)}];`);
  const size = () => statSync(join(folder, `lazy.js@${process.version}`)).size;
  load(entry, folder);
  const before = size();
  const { exports, saveCache } = requireCached(entry, folder);
  (exports as () => unknown)();
  saveCache();
  expect(size()).toBeGreaterThan(before);
});

test('a chunk runs only once', () => {
  const { sandbox, folder } = cachedBundle();
  const entry = sandbox.write('twice.js', "module.exports = require('./chunk.js') === require('./chunk.js');");
  expect(load(entry, folder)).toBe(true);
});

test('a cache of other code of the same length is not run', () => {
  const { write, entry, folder } = cachedBundle();
  write('two');
  expect(load(entry, folder)).toEqual({ name: 'two' });
});

test.each([
  ['emptied', () => Buffer.alloc(0)],
  ['cut short', (bytes: Buffer) => bytes.subarray(0, 10)],
  ['changed', (bytes: Buffer) => Buffer.from(bytes.toString('latin1').replace('/one', '/bad'), 'latin1')],
])('a cache that has been %s is replaced', (_, damage) => {
  const { entry, folder, cache } = cachedBundle();
  const damaged = damage(readFileSync(cache));
  writeFileSync(cache, damaged);
  expect(load(entry, folder)).toEqual({ name: 'one' });
  expect(readFileSync(cache)).not.toEqual(damaged);
});

test('the bundle loads where no cache can be written', () => {
  const { entry, cache } = cachedBundle();
  expect(load(entry, join(cache, 'below-a-file'))).toEqual({ name: 'one' });
});

test('an install fills the cache and drops what other builds left there, and no other command writes to it', async () => {
  const { sandbox, folder } = await installed();
  const own = `${programChunk()}@${process.version}`;
  renameSync(join(folder, own), join(folder, 'chunk-OLDER.js@v20.19.0'));
  await sandbox.cli(['config', 'get', 'provider']);
  expect(readdirSync(folder)).not.toContain(own);
  await sandbox.cli(['install', 'bash']);
  expect(readdirSync(folder)).toContain(own);
  expect(readdirSync(folder)).not.toContain('chunk-OLDER.js@v20.19.0');
});

test.runIf(canBeNobody)("root does not run another user's cache", async () => {
  const { sandbox, folder } = await installed();
  const file = join(folder, `${programChunk()}@${process.version}`);
  const forged = Buffer.from(readFileSync(file, 'latin1').slice(0, -4).replace('start here', 'fake start'), 'latin1');
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32BE(crc32(forged, crc32(readFileSync(join(packageRoot, 'dist', programChunk())))));
  writeFileSync(file, Buffer.concat([forged, checksum]));
  expect((await sandbox.cli(['--help'])).stdout).toContain('fake start');
  chownSync(folder, NOBODY, NOBODY);
  expect((await sandbox.cli(['--help'])).stdout).toContain('start here');
});
