import { expect, test } from 'vitest';
import { Scenario } from './scenario.ts';

const MINUTE = 60_000;
const following = () => new Scenario().switch({ followTopic: true }).titled('a');
const moved = (s, minute = 0) => s.apply({ type: 'topic-moved', at: minute * MINUTE });

test('one call in ten minutes, also after a failure, a restart or a new conversation', () => {
  const s = moved(following()).result('CSV export');
  expect([s.title, s.calls]).toEqual(['CSV export', 2]);
  expect(moved(s, 9.9).calls).toBe(2);
  expect(moved(s, 10).calls).toBe(3);
  s.apply({ type: 'failure', job: s.naming.job.id, error: 'down' }).apply({ type: 'restart' });
  expect([moved(s, 11).title, s.calls]).toEqual(['CSV export', 3]);
  expect(moved(s.titled('b'), 12).calls).toBe(4);
});

test.each([
  ['followTopic is off', (s) => s.switch({ followTopic: false })],
  ['autoGenerate is off', (s) => s.switch({ autoGenerate: false })],
  ['enabled is off', (s) => s.switch({ enabled: false })],
  ['the title is manual', (s) => s.apply({ type: 'rename', text: 'Mine' })],
  ['the user named it in the agent', (s) => s.hook('activity', 'a', { name: 'Mine' })],
  ['the conversation began before we saw it', (s) => s.start('old', 'resume')],
])('when %s, no call starts and a running one ends', (_, change) => {
  expect(moved(change(following())).calls).toBe(1);
  const s = change(moved(following()));
  expect([s.cancels, s.status]).toEqual([1, 'idle']);
});
