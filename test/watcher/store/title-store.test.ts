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

test('a draft that was replaced is nowhere in the file, also across restarts', () => {
  const { file, open } = files();
  const draft = (text: string) => ({ ...memory(text), title: { text, source: 'draft' as const } });
  const store = open();
  for (const id of ['a', 'b', 'c']) store.remember(id, draft(`Entwurf für ${id}`));
  store.remember('b', { ...draft('Entwurf für b'), name: 'Named' });
  store.remember('b', memory('Second'));
  expect(readFileSync(file, 'utf8').match(/Entwurf für ./g)).toEqual(['Entwurf für a', 'Entwurf für c']);
  open().remember('c', memory('Third'));
  expect(readFileSync(file, 'utf8').match(/Entwurf für ./g)).toEqual(['Entwurf für a']);
  expect(['a', 'b', 'c'].map((id) => open().recall(id))).toEqual([
    draft('Entwurf für a'),
    memory('Second'),
    memory('Third'),
  ]);
});

test('the replaced drafts that version 0.1.0 kept go when the file is opened', () => {
  const { file, open } = files();
  const line = (text: string, source: string) => JSON.stringify({ id: 'a', ...memory(text), title: { text, source } });
  appendFileSync(file, ['{"version":1}', line('Raw words', 'draft'), line('Stored', 'generated'), ''].join('\n'));
  expect(open().recall('a')).toEqual(memory('Stored'));
  expect(readFileSync(file, 'utf8')).not.toContain('Raw words');
});
