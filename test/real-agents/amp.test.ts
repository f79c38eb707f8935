import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import amp from './clis/amp.ts';
import { createStage } from './stage.ts';

const THREAD = 'T-00000000-0000-4000-8000-000000000001';

/**
 * `amp plugins exec` delivers only `session.start`, answers no question about a thread, and ends the plugin at once.
 * So a second plugin loads ours, adds the prompt, may answer for the thread, and waits until the hook has run.
 */
function holder(answers: string) {
  return `import { readFileSync } from 'node:fs';
    import ours from './.config/amp/plugins/alera-titles.ts';
    export default (amp) => {
      const handlers = {};
      const on = (name, handler) => (handlers[name] = handler, name === 'session.start' || amp.on(name, handler));
      ours({ activeThread: amp.activeThread, threads: amp.threads, on });
      amp.on('session.start', async (event, context) => {
        const thread = Object.setPrototypeOf({ ${answers} }, context.thread);
        handlers['session.start'](event, { thread });
        handlers['agent.start']({ ...event, message: 'Backfill the orders table' }, { thread });
        while (!readFileSync(process.env.HOME + '/calls', 'utf8').includes('prompt')) await Bun.sleep(10);
      });
    };`;
}

async function promptInRuntime(answers: string) {
  const { sandbox, tmux, shows } = await createStage(amp);
  const calls = sandbox.write('calls', '');
  sandbox.write(
    sandbox.managed.hook,
    `#!/bin/sh\necho "[\\"$(ps -o args= -p $3 | cut -c1-11)\\", $(cat)]" >>${calls}\n`,
  );
  const event = JSON.stringify({ thread: { id: THREAD } });
  await tmux.type(
    '%0',
    `amp plugins exec ${sandbox.write('holder.ts', holder(answers))} session.start --data '${event}'; echo ended $?`,
  );
  await shows('%0', /ended \d/);
  expect(await tmux.screen('%0')).toContain('ended 0');
  const lines = readFileSync(calls, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  // The process to follow is the CLI, not the plugin's own.
  expect(new Set(lines.map(([command]) => command))).toEqual(new Set(['amp plugins']));
  return lines.map(([, message]) => message);
}

test("in Amp's plugin runtime, a new thread's prompt reaches the hook", async () => {
  const messages = await promptInRuntime('parentThreadID: async () => null, messages: async () => []');
  expect(messages.slice(0, 3)).toEqual([
    { event: 'start', source: 'new' },
    { event: 'start', source: 'new', session_id: THREAD },
    { event: 'prompt', prompt: 'Backfill the orders table', session_id: THREAD },
  ]);
});

test('where the runtime cannot tell the ancestry, the prompt is activity only', async () => {
  expect((await promptInRuntime('')).slice(1)).toMatchObject([{ event: 'prompt', session_id: THREAD, child: true }]);
});
