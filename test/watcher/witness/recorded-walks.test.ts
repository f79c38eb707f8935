import { expect, test } from 'vitest';
import { recordedWalk, replayScene } from './replay.ts';

const EVERY_AGENT = ['interrupt', 'approve', 'refuse', 'error', 'restart', 'new conversation', 'resume'];

test.each([
  ['copilot', 'copilot', ['rename', 'another reads']],
  ['gemini', 'gemini', ['another reads']],
  ['qwen', 'qwen', ['rename', 'another reads']],
  ['opencode', 'opencode', ['rename', 'another reads']],
  ['opencode2', 'opencode', ['rename', 'another reads']],
  ['pi', 'pi', ['rename']],
])("each step of %s's recorded walk shows what its screen did", { timeout: 180_000 }, async (cli, agent, more) => {
  const steps = recordedWalk(cli);
  const kindOf = (step: string) => step.replace(/ JOB-\d+/, '');
  expect(steps.map(({ step }) => kindOf(step))).toEqual(expect.arrayContaining([...EVERY_AGENT, ...more]));
  const { sandbox, play } = await replayScene(agent);
  await play(steps);
  expect(sandbox.log()).toBe('');
});
