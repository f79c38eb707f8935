import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { requireCached } from '../../src/system/code-cache.ts';
import { createSandbox } from '../helpers/scene.ts';

async function cachedBundle() {
  const sandbox = await createSandbox();
  const write = (name: string) =>
    sandbox.write('bundle.js', `exports.name = require('node:path').basename('/${name}');`);
  const [bundle, cache] = [write('one'), join(sandbox.home, 'cache')];
  expect(requireCached(bundle, cache)).toEqual({ name: 'one' });
  return { write, bundle, cache };
}

test('the cache is private, and is written only once', async () => {
  const { bundle, cache } = await cachedBundle();
  const { mode, ctimeMs } = statSync(cache);
  expect(mode & 0o777).toBe(0o600);
  expect(requireCached(bundle, cache)).toEqual({ name: 'one' });
  expect(statSync(cache).ctimeMs).toBe(ctimeMs);
});

test('a cache of other code of the same length is not run', async () => {
  const { write, cache } = await cachedBundle();
  expect(requireCached(write('two'), cache)).toEqual({ name: 'two' });
});

test.each([
  ['cut short', (bytes: Buffer) => bytes.subarray(0, 10)],
  ['changed', (bytes: Buffer) => Buffer.from(bytes.toString('latin1').replace('/one', '/bad'), 'latin1')],
])('a cache that has been %s is replaced', async (_, damage) => {
  const { bundle, cache } = await cachedBundle();
  const damaged = damage(readFileSync(cache));
  writeFileSync(cache, damaged);
  expect(requireCached(bundle, cache)).toEqual({ name: 'one' });
  expect(readFileSync(cache)).not.toEqual(damaged);
});

test('the bundle loads where no cache can be written', async () => {
  const { bundle, cache } = await cachedBundle();
  expect(requireCached(bundle, join(cache, 'below-a-file'))).toEqual({ name: 'one' });
});
