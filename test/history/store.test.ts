import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Log } from '../../src/watcher/log.ts';
import { HistoryStore } from '../../src/watcher/store/history-store.ts';
import { createSandbox } from '../helpers/scene.ts';

const MINUTE_MS = 60_000;

/** One entry for each of the first 200 minutes. */
function createStore() {
  const { root } = createSandbox();
  const file = join(root, 'history.jsonl');
  const store = new HistoryStore(file, new Log(join(root, 'log'), false));
  for (let minute = 0; minute < 200; minute++) {
    const [id, lastActiveAt] = [`minute-${minute}.`, minute * MINUTE_MS];
    store.put({ id, agent: 'claude', nativeId: id, folder: '/', branch: '', lastActiveAt });
  }
  return { store, file, stored: () => readFileSync(file, 'utf8') };
}

test('an entry expires at once, and leaves the file with others within the hour', () => {
  const { store, file, stored } = createStore();
  const { ino } = statSync(file);
  for (let minute = 1; minute <= 60; minute++) {
    store.expire(minute * MINUTE_MS);
    expect([...store.all()]).toHaveLength(200 - minute);
    expect(statSync(file).ino).toBe(ino);
  }
  store.expire(61 * MINUTE_MS);
  expect(stored()).not.toMatch(/minute-(0|60)\./);
  expect(stored()).toContain('minute-61.');
});

test('a removal takes the expired entries off the disk too', () => {
  const { store, stored } = createStore();
  store.expire(MINUTE_MS);
  store.remove([]);
  expect(stored()).not.toContain('minute-0.');
});
