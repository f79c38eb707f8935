import opencode from '../clis/opencode.ts';
import { beginWith, pickFromList, stateBy } from '../habits.ts';
import type { Manner } from '../walk.ts';

export default {
  cli: opencode,
  stateOn: stateBy(/Permission required/, /esc (again to )?interrupt/),
  dialog: {
    call: (command) => ['bash', { command, description: 'Run the job' }],
    approve: ['Enter'],
    refuse: ['Escape'],
  },
  subAgent: {
    start: (prompt) => ['task', { description: 'Help', prompt, subagent_type: 'general' }],
    read: (filePath) => ['read', { filePath }],
  },
  interrupt: ['Escape', 'Escape'],
  begin: beginWith('/new'),
  async resume(stage, pane, ticket) {
    await stage.submit(pane, '/sessions');
    await stage.shows(pane, /delete ctrl\+d/);
    await pickFromList(stage, pane, ticket, /^.{20,}(Own|Named) JOB-/);
    await stage.shows(pane, new RegExp(`Work on ${ticket}`));
  },
  async rename({ tmux, submit, shows, waitFor }, pane, name) {
    await tmux.keys(pane, 'C-r');
    await shows(pane, /Rename session/i);
    await tmux.keys(pane, 'C-e', 'C-u');
    await submit(pane, name);
    await waitFor(pane, 'the dialog to close', async () => !/Rename session/i.test(await tmux.screen(pane)));
  },
  // Its list shows only the titles that it has asked the model for.
  aside: ({ messages }) => ({ content: `Own ${/JOB-\d+/.exec(JSON.stringify(messages))?.[0]}` }),
} satisfies Manner;
