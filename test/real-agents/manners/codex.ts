import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import codex from '../clis/codex.ts';
import { OUR_INSTRUCTIONS } from '../model.ts';
import type { Manner } from '../walk.ts';

export default {
  cli: codex,
  // This model calls its tools directly, as the stand-in can.
  args: ['--model', 'gpt-5.5', ...(process.env.NO_DAEMON ? ['--no-daemon'] : [])],
  // Codex asks for a title of its own, as JSON.
  prepare: ({ model }) =>
    model.mock.prependFixture({
      match: {
        predicate: ({ messages }) =>
          /task title/.test(JSON.stringify(messages.at(-1))) && !JSON.stringify(messages).includes(OUR_INSTRUCTIONS),
      },
      response: ({ messages }) => ({
        content: JSON.stringify({ title: `About ${/JOB-\d+/.exec(JSON.stringify(messages))}` }),
      }),
    }),
  stateOn: (screen) => (/Yes, proceed/.test(screen) ? 'waiting' : /esc to interrupt/.test(screen) ? 'working' : 'idle'),
  dialog: {
    call: (cmd) => [
      'exec_command',
      { cmd, login: false, yield_time_ms: 30_000, sandbox_permissions: 'require_escalated', justification: 'Run it' },
    ],
    approve: ['y'],
    refuse: ['Escape'],
  },
  interrupt: ['Escape'],
  async begin({ submit, tmux, waitFor, shows }, pane) {
    await submit(pane, '/clear');
    await waitFor(pane, 'an empty page', async () => !/JOB-/.test(await tmux.screen(pane)));
    await shows(pane, codex.ready);
  },
  async resume({ sandbox, submit, shows }, pane, ticket) {
    const history = readFileSync(join(sandbox.home, '.codex/history.jsonl'), 'utf8').split('\n');
    await submit(pane, `/resume ${JSON.parse(history.find((line) => line.includes(ticket))!).session_id}`);
    await shows(pane, new RegExp(`Work on ${ticket}`));
  },
  async rename({ submit, shows }, pane, name) {
    await submit(pane, `/rename ${name}`);
    await shows(pane, new RegExp(`· ${name}`));
  },
} satisfies Manner;
