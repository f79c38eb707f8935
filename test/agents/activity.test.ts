import { expect, test } from 'vitest';
import { agentNamed } from '../../src/agents/index.ts';

const activityOf = (agent, event, fields = {}) => {
  const tool = { tool_name: 'Shell', tool_input: { command: 'npm test' } };
  const payload = { session_id: 'a', hook_event_name: event, ...tool, ...fields };
  return agentNamed(agent).read({ payload, event: '', env: {}, argv: [agent], pid: process.pid }).activity;
};

test('a tool is described at its start, and not again at its end', () => {
  expect(activityOf('claude', 'PreToolUse')).toBe('Shell: npm test');
  expect(activityOf('claude', 'PostToolUse')).toBeUndefined();
});

test.each([{}, { parent_conversation_id: 'b' }, { is_background_agent: true }])(
  "Cursor's tool is described at its end, as its start has no hook: %j",
  (fields) => expect(activityOf('cursor', 'postToolUse', fields)).toBe('Shell: npm test'),
);
