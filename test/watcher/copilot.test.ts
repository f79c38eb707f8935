import { expect, test } from 'vitest';
import { recording } from '../helpers/recordings.ts';
import { createReplay } from '../helpers/replay.ts';

const [start, prompt, ...later] = recording('copilot', 'two-prompts');

test.each([
  ['start', [start, prompt]],
  ['prompt', [prompt, start]],
])('with the %s first, two prompts make one call', async (_, race) => {
  const { provider, replay, tab, open } = await createReplay('copilot');
  await open(race);
  expect(await tab()).toMatchObject({ agent: 'copilot', state: 'working' });
  await replay(later);
  expect(await tab()).toMatchObject({ title: 'Model title', state: 'idle' });
  expect(provider.calls().map(({ request }) => request)).toEqual([expect.stringContaining(prompt.data.prompt)]);
});

test('/new, a /resume with no event, /rename, /fork, and /clear with its late end', async () => {
  const { sandbox, provider, replay, named, tab, open } = await createReplay('copilot');
  const events = recording('copilot', 'new-resume-fork');
  const session = (index: number) => `.copilot/session-state/${events[index].data.sessionId}`;
  await open([start, prompt]);
  await replay(events.slice(0, 3));
  await named('Another title');
  await replay(events.slice(3, 5));
  await named('Model title');

  const forked = { type: 'session.info', data: { infoType: 'fork', message: 'Forked from "one" as "two".' } };
  sandbox.write(`${session(5)}/events.jsonl`, `${JSON.stringify(forked)}\n`);
  await replay(events.slice(5, 7));
  expect(await tab()).toMatchObject({ title: 'Model title', source: 'generated' });
  sandbox.write(`${session(5)}/workspace.yaml`, "name: 'Login: mine'\nuser_named: true\n");
  await replay(events.slice(7, 8));
  await named('Login: mine');

  await replay(events.slice(8));
  expect(await tab()).toMatchObject({ title: 'Login: mine', source: 'manual', state: 'idle' });
  expect(provider.calls()).toHaveLength(2);
});

test('a sub-agent has its own id, and neither takes the pane nor ends the turn', async () => {
  const { provider, replay, tab, open } = await createReplay('copilot');
  const before = await open([start, prompt]);
  await replay(recording('copilot', 'subagent').slice(0, -1));
  expect(await tab()).toMatchObject({ ...before, state: 'working', activity: 'task: List files' });
  expect(provider.calls()).toHaveLength(1);
});

test('the reply shows once Copilot has saved it', async () => {
  const { sandbox, replay, tab, open } = await createReplay('copilot');
  await open([start, prompt]);
  await replay(later.slice(0, 1));
  const reply = { type: 'assistant.message', data: { content: 'Set password=hunter2hunter2' } };
  sandbox.write(`.copilot/session-state/${start.data.sessionId}/events.jsonl`, `${JSON.stringify(reply)}\n`);
  await expect.poll(tab).toMatchObject({ state: 'idle', activity: 'Set password' });
  expect((await tab())!.activity).not.toContain('hunter2');
});

test('only a dialog shows as waiting', async () => {
  const { replay, tab, open } = await createReplay('copilot');
  await open([start, prompt]);
  const events = recording('copilot', 'permission');
  await replay(events.slice(0, 3));
  expect(await tab()).toMatchObject({ state: 'working' });
  await replay(events.slice(3, 4));
  expect(await tab()).toMatchObject({ state: 'waiting', activity: 'bash: touch made.txt' });
});

test('a prompt on the command line is titled, and a resume of an unknown session is not', async () => {
  const { provider, replay, tab, open } = await createReplay('copilot', { args: ['-i', 'Prompt'] });
  const events = recording('copilot', 'cli-prompt-and-continue');
  await open(events.slice(0, 2));
  await replay(events.slice(2));
  expect(await tab()).toMatchObject({ agent: 'copilot', title: null });
  expect(provider.calls()).toHaveLength(1);
});

test('a headless run is not even listed', async () => {
  const { replay, tab } = await createReplay('copilot', { args: ['-s', '-p', 'Headless prompt'] });
  await replay(recording('copilot', 'headless').slice(0, 2));
  expect(await tab()).toBeUndefined();
});

test.each([false, true])("Claude's hooks credit Copilot once (its own hooks too: %s)", async (both) => {
  const { provider, replay, named, tab } = await createReplay('copilot');
  const { sessionId: session_id, prompt: text } = prompt.data;
  const options = { args: ['claude'], env: { COPILOT_CLI: '1' } };
  await replay([{ hook_event_name: 'SessionStart', session_id, source: 'new' }], options);
  if (both) await replay([start, prompt]);
  await replay([{ hook_event_name: 'UserPromptSubmit', session_id, prompt: text }], options);
  await named('Model title');
  expect(await tab()).toMatchObject({ agent: 'copilot', status: 'idle' });
  expect(provider.calls()).toHaveLength(1);
});
