import { expect, test } from 'vitest';
import { afterHook, afterRecord, type Doing } from '../../src/conversation/state.ts';

const idle: Doing = { state: 'idle', since: 0 };
const hook = (doing: Doing, state: Doing['state'], more = {}) =>
  afterHook(doing, { state, at: 100, isPrompt: false, ...more }, 100);

test("a sub-agent's work hides no dialog but its own", () => {
  expect(hook(hook(idle, 'waiting'), 'working', { subAgent: 'a' }).state).toBe('waiting');
  const asked = hook(hook(idle, 'waiting', { subAgent: 'a' }), 'waiting');
  expect(hook(asked, 'working', { subAgent: 'b' }).state).toBe('waiting');
  expect(hook(asked, 'working', { subAgent: 'a' }).state).toBe('working');
});

test('a record from before the turn began does not end it', () => {
  const working = hook(idle, 'working', { isPrompt: true });
  expect(afterRecord(working, { state: 'idle', stateAt: 99 }, 700)).toBe(working);
  expect(afterRecord(working, { state: 'idle', stateAt: 101 }, 700)).toMatchObject({ state: 'idle', since: 700 });
});

test('a record counts after the clock was set back', () => {
  expect(afterRecord(hook(idle, 'working', { isPrompt: true }), { state: 'idle', stateAt: 40 }, 50).state).toBe('idle');
});

test("unmarked tool calls hide no dialog that the agent's record shows", () => {
  const shown = afterRecord(hook(idle, 'waiting'), { state: 'waiting' }, 100);
  expect(hook(shown, 'working').state).toBe('waiting');
  expect(hook(shown, 'idle').state).toBe('idle');
  expect(afterRecord(shown, { state: 'working' }, 100).state).toBe('working');
  expect(hook(afterRecord(shown, {}, 100), 'working').state).toBe('working');
});
