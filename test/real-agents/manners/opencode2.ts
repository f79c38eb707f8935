import opencode2 from '../clis/opencode2.ts';
import type { Manner } from '../walk.ts';
import version1 from './opencode.ts';

export default {
  ...version1,
  cli: opencode2,
  subAgent: {
    start: (prompt) => ['subagent', { description: 'Help', prompt, agent: 'general' }],
    read: (path) => ['read', { path }],
  },
  dialog: { ...version1.dialog, call: (command) => ['shell', { command, description: 'Run the job' }] },
} satisfies Manner;
