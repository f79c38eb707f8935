import gemini from '../clis/gemini.ts';
import { beginWith, emptyInputBox, pickFromList, stateBy } from '../habits.ts';
import type { Manner } from '../walk.ts';

export default {
  cli: gemini,
  records: /^\.gemini\/tmp\/project\/(logs\.json|chats\/.*\.jsonl)$/,
  stateOn: stateBy(/Allow execution of/, /esc to cancel/),
  dialog: { call: (command) => ['run_shell_command', { command }], approve: ['Enter'], refuse: ['Escape'] },
  subAgent: {
    start: (prompt) => ['invoke_agent', { agent_name: 'generalist', prompt }],
    read: (file_path) => ['read_file', { file_path }],
  },
  interrupt: ['Escape'],
  tidy: emptyInputBox,
  begin: beginWith('/clear'),
  async resume(stage, pane, ticket) {
    const { submit, shows, tmux } = stage;
    await submit(pane, '/resume');
    await shows(pane, /Chat Sessions \(/);
    await tmux.keys(pane, '/');
    await shows(pane, /Esc to cancel/);
    await pickFromList(stage, pane, ticket, /#\d+ +│/);
    await shows(pane, /Type your message/);
  },
} satisfies Manner;
