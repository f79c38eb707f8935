import { expect, test } from 'vitest';
import { agentNamed } from '../../src/agents/index.ts';

// Split at spaces, as `ps` gives a command line.
test.each([
  ['codex', 'codex -m exec fix the tests', false],
  ['codex', 'codex resume --last', false],
  ['codex', 'node /bin/codex -c a=b exec resume --last', true],
  ['codex', 'codex review', true],
  ['gemini', 'node --max-old-space-size=8000 /bin/gemini fix the tests', false],
  ['gemini', 'node /bin/gemini -i use mkdir -p here', false],
  ['gemini', 'node /bin/gemini --yolo --prompt=hello', true],
  ['qwen', 'node --expose-gc cli.js --resume one', false],
  ['qwen', 'node --expose-gc cli.js --append-system-prompt be brief', false],
  ['qwen', 'node --expose-gc cli.js -m coder', false],
  ['qwen', 'node --expose-gc cli.js -y -m coder say hello', true],
  ['copilot', 'copilot --interactive=use mkdir -p here', false],
  ['copilot', 'copilot --acp', true],
])('%s: `%s` is headless: %s', (name, line, child) => {
  const event = name === 'gemini' ? 'BeforeAgent' : 'UserPromptSubmit';
  const payload = { hook_event_name: event, session_id: 'one', prompt: 'Hello' };
  const env = { HOME: '/nowhere' };
  expect(agentNamed(name)!.read({ payload, event: '', env, argv: line.split(' ') })).toMatchObject({ child });
});
