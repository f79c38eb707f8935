import { randomBytes } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { UserError } from '../../errors.ts';
import type { Multiplexer, PaneInfo } from '../../multiplexers/types.ts';
import type { Environment } from '../../system/environment.ts';
import type { ProcessInfo } from '../../system/process-table.ts';
import { ancestorsOf, isRunning, processes } from '../../system/processes.ts';
import { isShell } from '../../text/command-line.ts';
import { shellQuote } from '../../text/shell-quote.ts';
import type { ServerLink } from '../servers/link.ts';
import { OWN_COMMAND } from './resume-command.ts';

const POLL_MS = 50;
const PANE_POLL_MS = 1000;
const PROMPT_WAIT_MS = 5000;
const ANSWER_WAIT_MS = 45_000;

/** A shell that has just run a command of ours, and so takes commands. */
export interface ReadyShell {
  process: ProcessInfo;
  env: Environment;
}

/**
 * Learns the variables that a shell would give an agent. The system shows only those from before its start-up files,
 * so we have the shell run a command of ours, which reports its own.
 */
export class Shells {
  readonly #asked = new Map<string, (helper: ProcessInfo, shell: ReadyShell) => void>();

  async ask(server: ServerLink, paneId: string): Promise<ReadyShell> {
    const { multiplexer } = server;
    const whileOpen = waiterFor(multiplexer, paneId);
    // Start-up files may read the keyboard, so nothing is typed before a prompt shows.
    await whileOpen(async () => (await multiplexer.capture(paneId, 0)).trim(), PROMPT_WAIT_MS);
    const ticket = randomBytes(4).toString('hex');
    let answer: { helper: ProcessInfo; shell: ReadyShell } | undefined;
    this.#asked.set(ticket, (helper, shell) => (answer = { helper, shell }));
    try {
      await multiplexer.shells.type(paneId, [...OWN_COMMAND, 'check-shell', ticket].map(shellQuote).join(' '));
      const shell = await whileOpen(() => answer && !isRunning(answer.helper) && answer.shell, ANSWER_WAIT_MS);
      if (!shell) throw new UserError('the shell in its pane did not come to its prompt');
      return shell;
    } finally {
      this.#asked.delete(ticket);
    }
  }

  /** Called by the command that `ask` typed, while it still runs. */
  async answer(ticket: string, pid: number, env: Environment): Promise<void> {
    await processes.refresh();
    const helper = processes.inspect(pid);
    if (!helper) return;
    const [process] = ancestorsOf(helper);
    if (process) this.#asked.get(ticket)?.(helper, { process, env });
  }
}

/** A `waitUntil` that throws once the pane has closed, as when its shell ends in a start-up file. */
function waiterFor(multiplexer: Multiplexer, paneId: string): typeof waitUntil {
  return (check, longest) =>
    waitUntil(async () => {
      const answer = await waitUntil(check, PANE_POLL_MS);
      if (!answer && hasClosed(await multiplexer.pane(paneId))) throw new UserError('its pane has closed');
      return answer;
    }, longest);
}

/** Under tmux's `remain-on-exit` a pane outlives its process, and has no terminal then. */
function hasClosed(pane: PaneInfo | undefined): boolean {
  return !pane || (pane.pid !== undefined && !pane.tty);
}

/** Whether the pane's first process is an interactive shell that runs no command now. */
export async function sitsAtPrompt({ pid }: PaneInfo): Promise<boolean> {
  await processes.refresh();
  const shell = pid ? processes.inspect(pid) : undefined;
  if (!shell || !isShell(shell.argv) || shell.foreground !== shell.group) return false;
  return shell.argv.slice(1).every((argument) => /^(-[il]+|--[\w-]+)$/.test(argument));
}

/** The first truthy answer, or undefined once the time is up. */
export async function waitUntil<Answer>(
  check: () => Answer | Promise<Answer>,
  longest: number,
): Promise<Answer | undefined> {
  for (const deadline = performance.now() + longest; performance.now() < deadline; await delay(POLL_MS)) {
    const answer = await check();
    if (answer) return answer;
  }
  return undefined;
}
