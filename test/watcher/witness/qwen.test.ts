import { test } from 'vitest';
import { recordedWalk, replayScene, splitAt } from './replay.ts';

const [before, rename] = splitAt(recordedWalk('qwen'), 'rename');

test('a rename shows from the transcript alone', async () => {
  await (await replayScene('qwen')).play([...before, { ...rename, hooks: [] }]);
});

test('a name given straight before /clear is not lost', async () => {
  const { play } = await replayScene('qwen');
  const { payload } = before.flatMap(({ hooks }) => hooks).at(-1)!;
  const hooks = [
    { ...payload, hook_event_name: 'SessionEnd', reason: 'clear' },
    { hook_event_name: 'SessionStart', source: 'clear', session_id: 'next' },
  ].map((each) => ({ event: '', payload: each }));
  await play([...before, { ...rename, hooks }]);
});
