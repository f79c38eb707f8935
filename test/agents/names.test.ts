import { join } from 'node:path';
import { expect, test } from 'vitest';
import { agentNamed } from '../../src/agents/index.ts';
import { createSandbox } from '../helpers/scene.ts';

const lines = (...records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** The user's name as a prompt reports it, and the agent's own title. */
function namesIn(name: string, files: Record<string, string>, transcriptFile = '') {
  const sandbox = createSandbox();
  for (const [file, content] of Object.entries(files)) sandbox.write(file, content);
  const { env, project: cwd } = sandbox;
  const transcript = join(sandbox.home, transcriptFile);
  const payload = { hook_event_name: 'UserPromptSubmit', session_id: 'one', prompt: 'Go', transcript_path: transcript };
  const agent = agentNamed(name)!;
  return {
    given: agent.read({ payload, event: '', env, argv: [name] })!.name,
    derived: agent.nativeTitle!({ pid: 0, argv: [name], env, cwd, id: 'one', transcript }),
  };
}

const at = (second: number) => `2027-01-01T11:00:0${second}.000Z`;

test.each([
  ['no name yet', [], {}, {}],
  ['its own title', [6], {}, { derived: 'Name 6' }],
  ['a rename after its own title', [6, 7], {}, { given: 'Name 7' }],
  ['a name from before the first prompt', [4], {}, { given: 'Name 4' }],
  ["a fork's copy of its parent's name", [4], { forked_from_id: 'parent' }, { derived: 'Name 4' }],
  ['a rename in a fork', [4, 6], { forked_from_id: 'parent' }, { given: 'Name 6' }],
  ['a fork whose parent is no longer listed', [4, 6], { forked_from_id: 'gone' }, { derived: 'Name 6' }],
])('Codex: %s', (_, seconds, meta, names) => {
  const entries = seconds.map((second) => ({ id: 'one', thread_name: `Name ${second}`, updated_at: at(second) }));
  const parent = 'forked_from_id' in meta ? [{ id: 'parent', thread_name: 'Name 4', updated_at: at(3) }] : [];
  const unrelated = { id: 'other', thread_name: 'Another thread', updated_at: at(9) };
  const files = {
    '.codex/session_index.jsonl': lines(...parent, ...entries, unrelated),
    '.codex/sessions/thread.jsonl': lines(
      { timestamp: at(4), type: 'session_meta', payload: meta },
      { timestamp: at(5), ordinal: 1, type: 'event_msg', payload: { type: 'task_started' } },
    ),
  };
  expect(namesIn('codex', files, '.codex/sessions/thread.jsonl')).toEqual(names);
});

test.each([
  ['manual', { given: 'Latest' }],
  ['auto', { derived: 'Latest' }],
])('Qwen: a title whose source is %s', (titleSource, names) => {
  const titles = ['Earlier', 'Latest'].map((customTitle) => ({
    subtype: 'custom_title',
    systemPayload: { customTitle, titleSource },
  }));
  expect(namesIn('qwen', { chat: lines({ text: 'x'.repeat(100_000) }, ...titles) }, 'chat')).toEqual(names);
});

test.each([
  ['a rename', 'name: 2027\nuser_named: true', { given: '2027' }],
  ['a title from its model', 'name: >-\n  Login\n  loop\nuser_named: false', { derived: 'Login loop' }],
  ['the first prompt as a stand-in', 'name: Fix the login...\nuser_named: false', {}],
  ['a half-written file', "name: 'Lo", {}],
])('Copilot: %s', (_, workspace, names) => {
  const files = {
    '.copilot/session-state/one/workspace.yaml': workspace,
    '.copilot/session-state/one/events.jsonl': lines({ type: 'user.message', data: { content: 'Fix the login loop' } }),
  };
  expect(namesIn('copilot', files)).toEqual(names);
});

test.each([
  [
    '[[PLAN]] I want to create an implementation plan. Please:\n1. Look\n\nMy request: Split the cart',
    'Split the cart',
  ],
  [
    'The user has requested a code review via the /review command. Go.\nAdditional instructions: the cart',
    '/review the cart',
  ],
  ['[[PLAN]] hi', 'hi'],
])('Copilot: the prompt %j counts as typed', (prompt, text) => {
  const call = { payload: { sessionId: 'one', prompt }, event: 'userPromptSubmitted', argv: ['copilot'] };
  expect(agentNamed('copilot')!.read({ ...call, env: createSandbox().env })!.signal).toMatchObject({ text });
});
