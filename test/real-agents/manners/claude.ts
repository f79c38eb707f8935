import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import claude from '../clis/claude.ts';
import type { Manner } from '../walk.ts';

export default {
  cli: claude,
  args: ['--permission-mode', 'manual'],
  stateOn: (screen) =>
    /Do you want to proceed/.test(screen) ? 'waiting' : /esc to interrupt/.test(screen) ? 'working' : 'idle',
  dialog: {
    call: (command) => ['Bash', { command, description: 'Run the job' }],
    approve: ['Enter'],
    refuse: ['Escape'],
  },
  interrupt: ['Escape'],
  // An interrupted prompt comes back into the input box.
  tidy: ({ tmux }, pane) => tmux.keys(pane, 'C-e', 'C-u'),
  async begin({ submit, tmux, waitFor }, pane) {
    await submit(pane, '/clear');
    await waitFor(pane, 'an empty page', async () => !/Work on JOB/.test(await tmux.screen(pane)));
  },
  async resume({ sandbox, submit, shows }, pane, ticket) {
    const projects = join(sandbox.home, '.claude/projects');
    const transcript = readdirSync(projects, { recursive: true, encoding: 'utf8' }).find(
      (file) => file.endsWith('.jsonl') && readFileSync(join(projects, file), 'utf8').includes(`Work on ${ticket}`),
    );
    await submit(pane, `/resume ${basename(transcript!, '.jsonl')}`);
    await shows(pane, new RegExp(`Work on ${ticket}`));
  },
  async rename({ submit, shows }, pane, name) {
    await submit(pane, `/rename ${name}`);
    await shows(pane, new RegExp(`─ ${name} ─`));
  },
} satisfies Manner;
