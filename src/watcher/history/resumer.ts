import { shownTitle } from '../../conversation/naming.ts';
import { causeOf, UserError } from '../../errors.ts';
import { ANY_MULTIPLEXER } from '../../multiplexers/catalog.ts';
import type { PaneInfo } from '../../multiplexers/types.ts';
import type { ProcessInfo } from '../../system/process-table.ts';
import { isRunning, processes } from '../../system/processes.ts';
import { programOf } from '../../text/command-line.ts';
import type { Loans } from '../events/loans.ts';
import type { Pane } from '../panes/pane.ts';
import type { Panes } from '../panes/panes.ts';
import type { Candidate } from '../servers/registry.ts';
import type { LiveSettings } from '../settings.ts';
import type { Entry } from '../store/history-store.ts';
import { ResumeCommand } from './resume-command.ts';
import { sitsAtPrompt, waitUntil, type Shells } from './shells.ts';

const START_WAIT_MS = 8000;
const CALLER_WAIT_MS = 5000;
/** An agent that has lasted this long without a hook is taken to have opened the conversation. */
const SETTLE_WAIT_MS = 5000;

export interface Destination {
  /** The server and pane of the client that asks. */
  caller: Candidate | undefined;
  /** Where a new window opens. The default is the caller's workspace. */
  workspace?: string;
  /** A pane to use in place of a new window, if it sits at its prompt. */
  pane?: Pane;
}

/** Opens past conversations, each at most once at a time. */
export class Resumer {
  readonly #panes: Panes;
  readonly #shells: Shells;
  readonly #settings: LiveSettings;
  readonly #loans: Loans;
  readonly #opening = new Map<string, Promise<Pane>>();
  #lastWindow: Promise<unknown> = Promise.resolve();

  constructor(panes: Panes, shells: Shells, settings: LiveSettings, loans: Loans) {
    this.#panes = panes;
    this.#shells = shells;
    this.#settings = settings;
    this.#loans = loans;
  }

  /** Resolves once the agent's command runs and its pane has the title. */
  async open(entry: Entry, destination: Destination): Promise<{ pane: Pane; wasOpen: boolean }> {
    const existing = this.#opening.get(entry.id) ?? this.#panes.showing(entry.id)[0];
    if (existing) return { pane: await existing, wasOpen: true };
    const opening = this.#start(entry, destination).finally(() => this.#opening.delete(entry.id));
    this.#opening.set(entry.id, opening);
    return { pane: await opening, wasOpen: false };
  }

  /** For the pane in which the client itself runs. The client is gone by then, so a failure is shown in the pane. */
  openAtPrompt(entry: Entry, pane: Pane): void {
    new ResumeCommand(entry, this.#settings.values.profiles).check();
    const { server, info } = pane;
    void waitUntil(() => sitsAtPrompt(info), CALLER_WAIT_MS)
      .then(() => this.open(entry, { caller: { server, paneId: info.id }, pane }))
      .catch((error) => server.multiplexer.notify?.(info.id, `Not resumed: ${causeOf(error)}`))
      .catch(() => undefined);
  }

  /** Waits until the agent reports or has lasted a while, and throws if it has ended. */
  async settled(pane: Pane): Promise<void> {
    const hasEnded = (): boolean => !pane.agentProcess || !isRunning(pane.agentProcess);
    await waitUntil(() => !pane.agentProcess?.provisional || hasEnded(), SETTLE_WAIT_MS);
    if (hasEnded()) throw endedAtOnce(pane.info);
  }

  async #start(entry: Entry, { caller, workspace, pane: offered }: Destination): Promise<Pane> {
    const command: ResumeCommand = new ResumeCommand(entry, this.#settings.values.profiles);
    command.check();
    const given = offered && (await sitsAtPrompt(offered.info)) ? offered : undefined;
    const server = given?.server ?? caller?.server;
    if (!server) command.stop(`this is not a ${ANY_MULTIPLEXER} pane`);
    const { multiplexer } = server;
    const paneId =
      given?.info.id ??
      (await this.#inTurn(() => multiplexer.shells.open(entry.folder, { workspace, near: caller?.paneId })));
    const shell = await this.#shells.ask(server, paneId);
    let line: string;
    try {
      line = command.lineFor(shell.env, shell.process.argv);
    } catch (error) {
      if (!given) await multiplexer.shells.close(paneId);
      throw error;
    }
    await multiplexer.shells.type(paneId, line);
    const job = await waitUntil(() => agentJobOf(shell.process, entry), START_WAIT_MS);
    const info = await multiplexer.pane(paneId);
    if (!info) throw new UserError('its pane has closed');
    if (!job) throw endedAtOnce(info);
    const pane = this.#panes.track(server, info);
    // Until its first hook, nothing else may tell where the agent keeps its records.
    if (entry.account) this.#loans.noteVariables(job, entry.account.folders);
    this.#announce(pane, entry, job);
    await server.shown();
    return pane;
  }

  /** Windows open one at a time, so that a missing workspace is made only once. */
  #inTurn(open: () => Promise<string>): Promise<string> {
    const opened = this.#lastWindow.then(open);
    this.#lastWindow = opened.catch(() => undefined);
    return opened;
  }

  /** Some agents fire no hook before the next prompt, so we report the resume for them. */
  #announce(pane: Pane, entry: Entry, { pid, started }: ProcessInfo): void {
    const { id, agent, nativeId, transcript, folder: cwd, name } = entry;
    if (pane.naming.current?.id !== id) {
      const sender = { pid, started, provisional: true, cwd, id: nativeId, transcript };
      this.#panes.dispatch(pane, { type: 'start', origin: 'resume', agent, id, at: pane.naming.switchedAt }, sender);
    }
    // The name was the pane's, from before this conversation began.
    if (name && shownTitle(pane.naming)?.text !== name) this.#panes.dispatch(pane, { type: 'rename', text: name });
  }
}

/** The agent's command, once the shell runs it. Before that, the shell may run others to draw its prompt. */
async function agentJobOf({ pid }: ProcessInfo, { nativeId, account }: Entry): Promise<ProcessInfo | undefined> {
  await processes.refresh();
  const shell = processes.inspect(pid);
  const job = shell && shell.foreground !== shell.group ? processes.inspect(shell.foreground) : undefined;
  // Some agents write their name over their arguments.
  return job && (job.argv.join(' ').includes(nativeId) || programOf(job.argv) === account?.command) ? job : undefined;
}

function endedAtOnce({ id }: PaneInfo): UserError {
  return new UserError(`the agent ended at once, and may no longer have this conversation; pane ${id} shows why`);
}
