import { homedir } from 'node:os';
import { UserError } from '../../errors.ts';
import { ringBell } from '../../notifications/bell.ts';
import { notifyingProgram } from '../../notifications/program.ts';
import type { Settings } from '../../settings/schema.ts';
import { knownVariablesOf } from '../jobs/owner.ts';
import type { Pane } from './pane.ts';
import { publicTab } from './present.ts';

const TIMEOUT_MS = 30_000;

/** Tells the user, as the `notify` setting says, that a pane's agent waits or has finished. */
export async function notify(pane: Pane, settings: Settings): Promise<void> {
  if (settings.notify === 'off') return;
  const { title, agent, project, state, tabId } = publicTab(pane);
  const name = title ?? [agent, project].filter(Boolean).join(' in ');
  const message = `${name}: ${state === 'waiting' ? 'waiting for you' : 'finished'}`;

  if (settings.notify === 'bell') {
    const { multiplexer } = pane.server;
    const terminals = (await multiplexer.clientTerminals?.()) ?? [pane.info.tty];
    if (terminals.length > 0)
      await Promise.all([...terminals.map(ringBell), multiplexer.notify?.(pane.info.id, message)]);
    return;
  }

  // A watcher that a hook started lacks the variables that lead to the desktop, and the agent has them.
  const env = { ...process.env, ...knownVariablesOf(pane) };
  const details = { ALERA_TITLE: name, ALERA_STATE: state ?? '', ALERA_AGENT: agent ?? '', ALERA_TAB: tabId };
  const { execa } = await import('execa');
  const { failed, timedOut, exitCode } = await execa(...notifyingProgram(settings, message, env), {
    cwd: homedir(),
    env: { ...env, ...details },
    input: `${message}\n`,
    stdout: 'ignore',
    stderr: 'ignore',
    timeout: TIMEOUT_MS,
    reject: false,
  });
  // execa's own error would put the title into the log.
  if (failed) throw new UserError(timedOut ? 'the program timed out' : `the program failed (exit code ${exitCode})`);
}
