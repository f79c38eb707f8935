import pi from '../clis/pi.ts';
import { beginWith, pickFromList, stateBy } from '../habits.ts';
import type { Manner } from '../walk.ts';

export default {
  cli: pi,
  // Pi runs commands unasked, and leaves dialogs to extensions.
  prepare: ({ sandbox }) =>
    sandbox.write(
      '.pi/agent/extensions/gate.js',
      `export default (pi) => pi.on('tool_call', async (_, context) => {
        if (await context.ui.confirm('Run this command?', '')) return;
        context.abort();
        return { block: true };
      });`,
    ),
  stateOn: stateBy(/Run this command\?/, /Working/),
  dialog: { call: (command) => ['bash', { command }], approve: ['Enter'], refuse: ['Escape'] },
  interrupt: ['Escape'],
  begin: beginWith('/new'),
  async resume(stage, pane, ticket) {
    await stage.submit(pane, '/resume');
    await stage.shows(pane, /Resume Session[^]*JOB-/);
    await pickFromList(stage, pane, ticket, /JOB-.* \d+ +(now|\d+m)\s*$/, `"${ticket}"`);
    await stage.shows(pane, /Resumed session/);
  },
  async rename({ submit, shows }, pane, name) {
    await submit(pane, `/name ${name}`);
    await shows(pane, new RegExp(`name set.*${name}`));
  },
} satisfies Manner;
