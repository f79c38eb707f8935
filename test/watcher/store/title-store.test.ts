import { appendFileSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Log } from '../../../src/watcher/log.ts';
import { TitleStore } from '../../../src/watcher/store/title-store.ts';
import { createSandbox } from '../../helpers/scene.ts';

const memory = (text: string) => ({ title: { text, source: 'generated' as const }, name: null, attempted: true });

function files() {
  const { root } = createSandbox();
  const file = join(root, 'titles.jsonl');
  const log = new Log(join(root, 'log'), false);
  return { root, file, log, open: () => new TitleStore(file, log) };
}

test('the newest 5,000 are kept, in a file that stays bounded', () => {
  const { file, open } = files();
  const store = open();
  for (let n = 0; n < 16_000; n++) store.remember(`c${n}`, memory(`Title ${n}`));
  expect(readFileSync(file, 'utf8').split('\n').length).toBeLessThan(10_003);
  for (const each of [store, open()]) {
    expect([each.recall('c10999'), each.recall('c11000')]).toEqual([undefined, memory('Title 11000')]);
  }
});

test('a torn last line costs nothing else, and is no corruption', () => {
  const { root, file, open } = files();
  open().remember('a', memory('First'));
  appendFileSync(file, '{"id":"b","tit');
  open().remember('c', memory('Third'));
  expect([open().recall('a'), open().recall('c')]).toEqual([memory('First'), memory('Third')]);
  expect(readdirSync(root).filter((name) => name.includes('corrupt'))).toEqual([]);
});

test('format version 1 opens whole', () => {
  const { file, open } = files();
  appendFileSync(
    file,
    '{"version":1}\n{"id":"a","title":{"text":"Stored","source":"draft"},"name":"Named","attempted":true}\n',
  );
  expect(open().recall('a')).toEqual({ title: { text: 'Stored', source: 'draft' }, name: 'Named', attempted: true });
});

test('the log keeps two files of bounded size', () => {
  const { root, log } = files();
  for (let n = 0; n < 5000; n++) log.write(`${'problem '.repeat(30)}${n}`);
  for (const name of ['log', 'log.old']) expect(statSync(join(root, name)).size).toBeLessThan(257 * 1024);
});
