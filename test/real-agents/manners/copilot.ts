import copilot from '../clis/copilot.ts';
import { beginWith, emptyInputBox, resumeById, stateBy } from '../habits.ts';
import type { Manner } from '../walk.ts';

let begun = 0;

export default {
  cli: copilot,
  records:
    /^\.copilot\/(open-sessions-state\.json|logs\/process.*|session-state\/.*\/(events\.jsonl|workspace\.yaml))$/,
  stateOn: stateBy(/Do you want to run/, /Working.* esc /),
  dialog: {
    call: (command) => ['bash', { command, description: 'Run the job' }],
    approve: ['Enter'],
    refuse: ['Escape'],
  },
  subAgent: {
    start: (prompt) => [
      'task',
      { name: prompt.split(' ')[0], description: 'Help', prompt, agent_type: 'general-purpose', mode: 'sync' },
    ],
    read: (path) => ['view', { path }],
  },
  interrupt: ['Escape', 'Escape'],
  tidy: emptyInputBox,
  // One leaves the session open, and the other closes it.
  begin: (stage, pane) => beginWith(begun++ % 2 ? '/clear' : '/new')(stage, pane),
  resume: resumeById('.copilot/session-state'),
  async rename({ submit, shows }, pane, name) {
    await submit(pane, `/rename ${name}`);
    await shows(pane, new RegExp(`renamed.*${name}`, 'i'));
  },
} satisfies Manner;
