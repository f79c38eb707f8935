import qwen from '../clis/qwen.ts';
import { beginWith, emptyInputBox, resumeById, stateBy } from '../habits.ts';
import type { Manner } from '../walk.ts';

export default {
  cli: qwen,
  records: /^\.qwen\/projects\/.*-project\/chats\/.*\.jsonl$/,
  stateOn: stateBy(/Waiting for user confirmation/, /esc to cancel/),
  dialog: {
    call: (command) => ['run_shell_command', { command, is_background: false }],
    approve: ['Enter'],
    refuse: ['Escape'],
  },
  subAgent: {
    start: (prompt) => ['agent', { description: 'Help', prompt, run_in_background: false }],
    read: (file_path) => ['read_file', { file_path }],
  },
  interrupt: ['Escape'],
  tidy: emptyInputBox,
  begin: beginWith('/clear'),
  resume: resumeById('.qwen/projects'),
  async rename({ submit, shows }, pane, name) {
    await submit(pane, `/rename ${name}`);
    await shows(pane, new RegExp(`─ ${name} ─`));
  },
} satisfies Manner;
