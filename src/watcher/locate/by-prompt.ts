import { existsSync, realpathSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { agentNamed } from '../../agents/index.ts';
import { NoAnswerError } from '../../errors.ts';
import type { ProcessInfo } from '../../system/process-table.ts';
import { isRunning, processes } from '../../system/processes.ts';
import { retrying } from '../../system/retry.ts';
import { mayHavePrintedSince } from '../../system/terminal.ts';
import { isShellCommand, programOf } from '../../text/command-line.ts';
import { digest } from '../../text/digest.ts';
import { saysSomething } from '../../title/prompt/says-something.ts';
import { excerptsOf, excerptsShown, type Excerpts } from '../../title/screen/typed-prompts.ts';
import type { AgentEvent } from '../events/agent-event.ts';
import { conversationKey } from '../panes/keys.ts';
import type { Pane } from '../panes/pane.ts';
import type { Panes } from '../panes/panes.ts';
import type { TerminalLocator } from './by-terminal.ts';

/** The pauses between looks at the screens, as a hook can run before its prompt is drawn. */
const PAUSES_MS = [0, 25, 75, 200, 400, 800];
const KEPT_UNPLACED = 50;
const KEPT_EXCERPTS = 96;

/** A pane, and the agent's process in it. */
interface Client {
  pane: Pane;
  process: ProcessInfo;
}

interface Match extends Client {
  /** It shows the whole prompt, not just one end of it. */
  whole: boolean;
  /** No earlier prompt in this pane accounts for what it shows. */
  fresh: boolean;
}

export interface Placed {
  pane: Pane;
  /** Oldest first, as if the pane's own process had sent them. */
  events: AgentEvent[];
}

/**
 * Finds the pane for an event from a server that works for many. Its process and its variables are those of whichever
 * pane started it, so the only witness is the screen on which the prompt has just appeared.
 */
export class PromptLocator {
  readonly #panes: Panes;
  readonly #byTerminal: TerminalLocator;
  /** The start and first prompt of conversations with no pane yet, which a later prompt may still find. */
  readonly #held = new Map<string, AgentEvent[]>();
  /** Digests of the prompts that each pane has had. */
  readonly #earlier = new WeakMap<Pane, string[]>();

  constructor(panes: Panes, byTerminal: TerminalLocator) {
    this.#panes = panes;
    this.#byTerminal = byTerminal;
  }

  /**
   * The pane, or why there is none. Undefined for an event with no prompt to look for.
   * The events of one conversation must be passed one at a time, in order.
   */
  async find(event: AgentEvent): Promise<Placed | string | undefined> {
    const { agent, id, signal, child } = event;
    if (id === undefined) return undefined;
    const key = conversationKey(agent, id);
    const held = this.#held.get(key) ?? [];
    if (child || signal.type !== 'prompt') {
      if (signal.type === 'start' && !child) return void this.#hold(key, [event]);
      const client = held.length > 0 ? undefined : this.#clientWith(event);
      return client && place(client, [event]);
    }

    const excerpts = excerptsOf(event.shared?.shown ?? signal.text);
    const client = await this.#search(event, excerpts, held.length > 0 ? undefined : this.#clientWith(event));
    if (typeof client === 'string') {
      if (held.length > 0 && !held.some(isTask) && isTask(event)) this.#hold(key, [...held, event]);
      return client;
    }
    this.#held.delete(key);
    const digests = Object.values(excerpts).map((excerpt: string) => digest(12, excerpt));
    this.#earlier.set(client.pane, [...digests, ...(this.#earlier.get(client.pane) ?? [])].slice(0, KEPT_EXCERPTS));
    return place(client, [...held, event]);
  }

  #hold(key: string, events: AgentEvent[]): void {
    this.#held.delete(key);
    this.#held.set(key, events);
    if (this.#held.size > KEPT_UNPLACED) this.#held.delete(this.#held.keys().next().value ?? '');
  }

  /** The pane in which the conversation's earlier prompts were found. */
  #clientWith({ agent, id }: AgentEvent): Client | undefined {
    const [pane] = this.#panes
      .all()
      .filter(({ agentProcess, naming }) => agentProcess?.id === id && naming.current?.agent === agent)
      .toSorted((a, b) => b.naming.switchedAt - a.naming.switchedAt);
    const process = pane?.agentProcess ? processes.inspect(pane.agentProcess.pid) : undefined;
    return pane && process && process.started === pane.agentProcess?.started ? { pane, process } : undefined;
  }

  async #search(event: AgentEvent, excerpts: Excerpts, known: Client | undefined): Promise<Client | string> {
    if (known && mayHavePrintedSince(known.process.tty, event.at) && (await this.#match(known, event, excerpts)))
      return known;
    const clients = await this.#clientsOf(event);
    if (clients.length === 0) return known ?? 'its shared server reported a prompt, but no pane runs the agent';

    let matches: Match[] = [];
    for (const pause of known ? PAUSES_MS.slice(0, 3) : PAUSES_MS) {
      if (pause > 0) await delay(pause);
      const active = clients.filter(({ process }) => mayHavePrintedSince(process.tty, event.at));
      const looks = await Promise.all(active.map((client) => this.#match(client, event, excerpts)));
      matches = looks.filter((match) => match !== undefined);
      if (known && matches.some(({ pane }) => pane === known.pane)) return known;
      const fresh = matches.filter((match) => match.fresh);
      const chosen = await single(fresh, event);
      if (chosen) return chosen;
    }
    if (known) return known;

    // The user may have typed an earlier prompt again, as after `/clear`.
    const repeats = matches.filter(({ pane, whole }) => whole && pane.doing.state === 'idle');
    const chosen = matches.some(({ fresh }) => fresh) ? undefined : await single(repeats, event);
    if (chosen) return chosen;
    const panes = matches.length > 1 ? 'several panes show it' : 'no pane shows it as a new one';
    return `its shared server reported a prompt, but ${panes}`;
  }

  /** The panes in which the agent is in the foreground and uses the shared server. */
  async #clientsOf({ agent, sender, shared }: AgentEvent): Promise<Client[]> {
    const commands = agentNamed(agent)?.commands ?? [agent];
    await processes.refresh();
    const running = processes
      .inForeground()
      .filter(({ argv }) => !isShellCommand(argv) && commands.some((name) => name === programOf(argv)));
    const home = homeOf(sender, shared);
    const outermost = running
      .filter(({ parent }) => !running.some(({ pid }) => pid === parent))
      .filter((process) => home === undefined || (homeOf(process, shared) ?? home) === home);
    const clients = await Promise.all(
      outermost.map(async (process) => {
        const pane = await despiteStalls(() => this.#byTerminal.find(process, {}), process).catch(() => '');
        if (typeof pane === 'string') return [];
        const { agentProcess } = pane;
        const standsAlone =
          agentProcess?.id &&
          !agentProcess.provisional &&
          !agentProcess.route?.server &&
          running.some(({ pid }) => pid === agentProcess.pid);
        return standsAlone ? [] : [{ pane, process }];
      }),
    );
    return clients.flat();
  }

  async #match(client: Client, { shared }: AgentEvent, excerpts: Excerpts): Promise<Match | undefined> {
    const { server, info } = client.pane;
    const screen = await despiteStalls(() => server.multiplexer.capture(info.id, 0), client.process).catch(() => '');
    const shown = shared ? excerptsShown(screen, shared.promptMark, excerpts) : [];
    if (shown.length === 0) return undefined;
    const earlier = this.#earlier.get(client.pane) ?? [];
    const fresh = shown.some((excerpt) => !earlier.includes(digest(12, excerpt)));
    return { ...client, whole: shown[0] === excerpts.whole, fresh };
  }
}

/** Narrows the matches down to one, if anything sets it apart. */
async function single(matches: Match[], { id = '', cwd, shared }: AgentEvent): Promise<Match | undefined> {
  if (matches.length < 2) return matches[0];
  let left = await Promise.all(
    matches.map(async (match) => {
      const { server, info } = match.pane;
      return { match, info: await server.multiplexer.pane(info.id).catch(() => undefined) };
    }),
  );
  const signs: ((each: (typeof left)[number]) => unknown)[] = [
    ({ info }) => info && shared?.isNamedIn(info.terminalTitle, id),
    ({ match }) => match.pane.agentProcess?.id === id,
    ({ match }) => match.whole,
    ({ info }) => info?.cwd === cwd,
  ];
  for (const sign of signs) if (left.some(sign)) left = left.filter(sign);
  return left.length === 1 ? left[0]?.match : undefined;
}

function place({ pane, process }: Client, events: AgentEvent[]): Placed | undefined {
  if (!isRunning(process)) return undefined;
  return {
    pane,
    events: events.map(({ sender: { pid, started }, ...event }) => ({
      ...event,
      sender: process,
      route: { ...event.route, server: { pid, started } },
    })),
  };
}

/** The config folder that ties a process to its shared server. Undefined where it cannot be read. */
function homeOf({ pid }: ProcessInfo, shared: AgentEvent['shared']): string | undefined {
  const env = processes.environment(pid);
  const home = env && shared?.homeOf(env);
  if (!home?.startsWith('/')) return undefined;
  return existsSync(home) ? realpathSync(home) : home;
}

/** A stalled server must not pass for one whose panes do not show the prompt. */
function despiteStalls<Answer>(ask: () => Promise<Answer>, client: ProcessInfo): Promise<Answer> {
  return retrying(ask, (error) => error instanceof NoAnswerError && isRunning(client));
}

function isTask({ signal }: AgentEvent): boolean {
  return signal.type === 'prompt' && saysSomething(signal.text);
}
