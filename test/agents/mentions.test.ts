import { expect, test } from 'vitest';
import { agentNamed } from '../../src/agents/index.ts';

test.each([
  ['gemini', 'BeforeAgent', 'Read @a.txt'],
  ['gemini', 'BeforeAgent', 'Read it. '.repeat(3000)],
  ['qwen', 'UserPromptSubmit', 'Read @a.txt'],
])('%s: the files that it appends are no part of the prompt', (agent, event, typed) => {
  const prompt = `${typed}\n--- Content from referenced files ---\nprivate`;
  const payload = { hook_event_name: event, session_id: 'a', prompt };
  expect(agentNamed(agent)!.read({ payload, event: '', env: {}, argv: [agent] })?.signal).toMatchObject({
    text: typed,
  });
});
