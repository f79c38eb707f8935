import { expect, test } from 'vitest';
import { recordedWalk, replayScene, splitAt } from './replay.ts';

const steps = recordedWalk('gemini');
const withoutStart = { ...steps[0]!, hooks: steps[0]!.hooks.filter(({ payload }) => !('source' in payload)) };

test('a fresh run whose start never comes gets a title', async () => {
  expect(withoutStart.hooks).toHaveLength(steps[0]!.hooks.length - 1);
  await (await replayScene('gemini')).play([withoutStart]);
});

test('a conversation that we meet after its first reply gets none', async () => {
  const { perform, play } = await replayScene('gemini');
  const second = steps.findIndex(({ step }, index) => step === 'prompt' && steps[index - 1]?.step === 'reply');
  for (const step of steps.slice(0, second)) await perform({ ...step, hooks: [] });
  await play([{ ...steps[second]!, ticket: undefined }]);
});

test("another Gemini's /resume in the same project changes nothing", { timeout: 120_000 }, async () => {
  const { play } = await replayScene('gemini');
  const [before, resume] = splitAt(steps, 'resume');
  await play(before);
  const files = resume.files.map((file) =>
    file.path.endsWith('logs.json')
      ? { ...file, text: file.text.replace(/(?<="sessionId": ")[^"]+/g, 'another') }
      : file,
  );
  // The state shows that the witness has looked.
  await play([{ ...resume, files, ticket: before.at(-1)!.ticket, terminalTitle: '✦  Working…', state: 'working' }]);
});
