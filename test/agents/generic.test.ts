import { expect, test } from 'vitest';
import { readGeneric } from '../../src/agents/generic.ts';

const read = (payload: object, event = '') => readGeneric({ payload: { ...payload }, event, env: {}, argv: [] });

test.each([
  { event: 'prompt', session_id: '7', prompt: 'Fix it' },
  { hook_event_name: 'UserPromptSubmit', conversation_id: '7', prompt: 'Fix it' },
  { hookEventName: 'userPromptSubmitted', sessionID: 7, userPrompt: 'Fix it' },
  { type: 'user_prompt', thread: { id: '7' }, message: 'Fix it' },
  { 'thread-id': '7', prompt: 'Fix it' },
])('reads the usual field names: %j', (payload) => {
  expect(read(payload)).toMatchObject({ id: '7', child: false, signal: { type: 'prompt', text: 'Fix it' } });
});

test.each([
  { parent_id: 'p' },
  { parentID: 'p' },
  { parent_session_id: 'p' },
  { parent: { id: 'p' } },
  { child: true },
])('%j marks a child', (fields) => expect(read({ session_id: 'a', ...fields }, 'start')?.child).toBe(true));

test.each([null, ''])('a parent id of %j does not', (parent) => {
  expect(read({ session_id: 'a', parent_id: parent }, 'start')?.child).toBe(false);
});

test.each([
  [{}, { type: 'start', origin: 'new' }],
  [{ source: 'clear' }, { type: 'start', origin: 'new' }],
  [{ source: 'constructor' }, { type: 'start', origin: 'new' }],
  [{ source: 'resume' }, { type: 'start', origin: 'resume' }],
  [{ reason: 'fork' }, { type: 'start', origin: 'fork' }],
  [{ source: 'compact' }, { type: 'activity' }],
])('a start with %j', (fields, signal) => {
  expect(read(fields, 'SessionStart')?.signal).toEqual(signal);
});

test("the hook's argument beats the payload's event, and an unknown event means nothing", () => {
  expect(read({ event: 'start' }, 'end')?.signal).toEqual({ type: 'end' });
  expect(read({ event: 'SubagentStop', session_id: 'a' })).toBeUndefined();
});

test('only a prompt event without any prompt field turns to the screen', () => {
  expect(read({}, 'prompt')?.signal).toEqual({ type: 'activity', promptless: true });
  expect(read({ prompt: '' }, 'prompt')?.signal).toEqual({ type: 'activity', promptless: false });
});

test('state and activity', () => {
  const tool = { tool_name: 'edit', tool_input: { path: '/a/b.ts' } };
  expect(read(tool, 'tool')).toMatchObject({ state: 'working', activity: 'edit: b.ts' });
  expect(read(tool, 'waiting')).toMatchObject({ state: 'waiting' });
  expect(read({ last_assistant_message: 'Done' }, 'stop')).toMatchObject({ state: 'idle', activity: 'Done' });
  expect(read({ state: 'asleep', activity: 7 }, 'activity')).toMatchObject({ state: undefined, activity: undefined });
});
