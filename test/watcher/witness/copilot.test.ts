import { expect, test } from 'vitest';
import { witness } from '../../../src/agents/copilot/witness.ts';
import { createSandbox } from '../../helpers/scene.ts';
import { recordedWalk, replayScene, splitAt, type Step } from './replay.ts';

const steps = recordedWalk('copilot');
const [prompt, reply] = steps as [Step, Step];
const workspace = prompt.files.find(({ path }) => path.endsWith('workspace.yaml'))!;
const named = { ...workspace, keptLines: 0, text: 'name: billing-work\nuser_named: true\n' };

test.each(['sessionStart', 'userPromptSubmitted'])('a name given at launch shows, with %s first', async (first) => {
  const hooks = prompt.hooks.toSorted((a, b) => Number(b.event === first) - Number(a.event === first));
  const { play } = await replayScene('copilot', ['--name', 'billing-work']);
  await play([{ ...prompt, hooks, files: [...prompt.files, named], name: 'billing-work' }]);
});

test('a name given straight before a new conversation is not lost', async () => {
  const { play } = await replayScene('copilot');
  const [before, begin] = splitAt(steps, 'new conversation');
  expect(before.at(-1)!.ticket).toBe(prompt.ticket);
  await play([...before, { ...begin, files: [...begin.files, named], name: 'billing-work' }]);
});

test('the reply, which no hook carries, is the activity', async () => {
  const { agent, play, tab } = await replayScene('copilot');
  await play([prompt, reply]);
  await expect.poll(() => tab(agent.pane)).toMatchObject({ activity: 'All done.' });
});

test.each([
  ['idle', { 'assistant.turn_end': 1, 'session.usage_checkpoint': 6 }],
  ['idle', { 'session.usage_checkpoint': 6 }],
  ['working', { 'assistant.turn_end': 1, 'session.usage_checkpoint': 2 }],
  ['working', { 'assistant.turn_start': 4, 'session.usage_checkpoint': 6 }],
  ['working', { 'assistant.turn_end': 6, 'session.usage_checkpoint': 7 }],
])('with "working" on record since second 5, it is %s after the events %j', (state, seconds) => {
  const sandbox = createSandbox();
  const at = (second: number) => new Date(second * 1000).toISOString();
  sandbox.write('.copilot/open-sessions-state.json', JSON.stringify({ one: { working: true, refreshedAt: at(5) } }));
  const events = Object.entries(seconds).map(
    ([type, second]) => `${JSON.stringify({ type, timestamp: at(second) })}\n`,
  );
  sandbox.write('.copilot/session-state/one/events.jsonl', events.join(''));
  const { look } = witness({ pid: 1, env: sandbox.env, argv: ['copilot'], cwd: sandbox.project });
  expect(look({ id: 'one', state: 'working' })).toMatchObject({ state });
});
