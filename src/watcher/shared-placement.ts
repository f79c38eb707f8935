import { existsSync, realpathSync, statSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { agentNamed } from '../agents/index.ts';
import { isRunning, processes, type ProcessInfo } from '../processes.ts';
import { saysSomething } from '../title/prompt.ts';
import { digest } from './digest.ts';
import { programOf } from './discovery.ts';
import type { Notice } from './notice.ts';
import type { Placement } from './placement.ts';
import { excerptsOf, excerptsShown, type Excerpts } from './shown-prompts.ts';
import type { TrackedTab } from './tab.ts';
import type { Tabs } from './tabs.ts';

/** The hook can be ahead of the screen. */
const PAUSES_MS = [0, 25, 75, 200, 400, 800];
/** Linux updates a terminal's modification time only every eight seconds. */
const RECENT_OUTPUT_MS = 10_000;
const KEPT_UNPLACED = 50;
const KEPT_EXCERPTS = 96;
/** As much of a conversation's id as an agent puts in its terminal title. */
const ID_IN_TITLE = 29;

/** A pane, and the agent's process in it. */
interface Client {
  tab: TrackedTab;
  process: ProcessInfo;
}

interface Match extends Client {
  /** It shows the whole prompt, not just one end of it. */
  whole: boolean;
  /** No earlier prompt in this pane accounts for what it shows. */
  fresh: boolean;
}

export interface Placed {
  tab: TrackedTab;
  /** Oldest first, as if the pane's own process had sent them. */
  notices: Notice[];
}

/**
 * Finds the pane for an event from a server that works for many. Its process and its variables are those of whichever
 * pane started it, so the only witness is the screen on which the prompt has just appeared.
 */
export class SharedPlacement {
  readonly #tabs: Tabs;
  readonly #placement: Placement;
  /** The start and first prompt of conversations with no pane yet, which a later prompt may still find. */
  readonly #held = new Map<string, Notice[]>();
  /** Digests of the prompts that each pane has had. */
  readonly #earlier = new WeakMap<TrackedTab, string[]>();

  constructor(tabs: Tabs, placement: Placement) {
    this.#tabs = tabs;
    this.#placement = placement;
  }

  /** The pane, or why there is none; undefined for an event that cannot tell. One conversation's must come in turn. */
  async find(notice: Notice): Promise<Placed | string | undefined> {
    const { agent, id, signal, child } = notice;
    if (id === undefined) return undefined;
    const key = digest(24, agent, id);
    const held = this.#held.get(key) ?? [];
    if (child || signal.type !== 'prompt') {
      if (signal.type === 'start' && !child) return void this.#hold(key, [notice]);
      const client = held.length > 0 ? undefined : this.#clientWith(notice);
      return client && place(client, [notice]);
    }

    const excerpts = excerptsOf(signal.text);
    const client = await this.#search(notice, excerpts, held.length > 0 ? undefined : this.#clientWith(notice));
    if (typeof client === 'string') {
      if (held.length > 0 && !held.some(isTask) && isTask(notice)) this.#hold(key, [...held, notice]);
      return client;
    }
    this.#held.delete(key);
    const digests = Object.values(excerpts).map((excerpt: string) => digest(12, excerpt));
    this.#earlier.set(client.tab, [...digests, ...(this.#earlier.get(client.tab) ?? [])].slice(0, KEPT_EXCERPTS));
    return place(client, [...held, notice]);
  }

  #hold(key: string, notices: Notice[]): void {
    this.#held.delete(key);
    this.#held.set(key, notices);
    if (this.#held.size > KEPT_UNPLACED) this.#held.delete(this.#held.keys().next().value ?? '');
  }

  /** Where the conversation is now, as far as earlier prompts have told. */
  #clientWith({ agent, id }: Notice): Client | undefined {
    const [tab] = this.#tabs
      .all()
      .filter(({ session, rules }) => session?.id === id && rules.current?.agent === agent)
      .toSorted((a, b) => b.rules.switchedAt - a.rules.switchedAt);
    const process = tab?.session ? processes.inspect(tab.session.pid) : undefined;
    return tab && process && process.started === tab.session?.started ? { tab, process } : undefined;
  }

  async #search(notice: Notice, excerpts: Excerpts, known: Client | undefined): Promise<Client | string> {
    if (known && printedSince(known.process, notice.at) && (await this.#match(known, notice, excerpts))) return known;
    const clients = await this.#clientsOf(notice);
    if (clients.length === 0) return known ?? 'its shared server reported a prompt, but no pane runs the agent';

    let matches: Match[] = [];
    for (const pause of known ? PAUSES_MS.slice(0, 3) : PAUSES_MS) {
      if (pause > 0) await delay(pause);
      const active = clients.filter(({ process }) => printedSince(process, notice.at));
      const looks = await Promise.all(active.map((client) => this.#match(client, notice, excerpts)));
      matches = looks.filter((match) => match !== undefined);
      if (known && matches.some(({ tab }) => tab === known.tab)) return known;
      const fresh = matches.filter((match) => match.fresh);
      const chosen = await single(fresh, notice);
      if (chosen) return chosen;
    }
    if (known) return known;

    // The same prompt once more, as after `/clear`.
    const repeats = matches.filter(({ tab, whole }) => whole && tab.live.state === 'idle');
    const chosen = matches.some(({ fresh }) => fresh) ? undefined : await single(repeats, notice);
    if (chosen) return chosen;
    const panes = matches.length > 1 ? 'several panes show it' : 'no pane shows it as a new one';
    return `its shared server reported a prompt, but ${panes}`;
  }

  /** The panes in which the agent is in front, but for those in which it runs its own hooks. */
  async #clientsOf({ agent, sender, shared }: Notice): Promise<Client[]> {
    const commands = agentNamed(agent)?.commands ?? [agent];
    const running = processes.inForeground().filter(({ argv }) => commands.some((name) => name === programOf(argv)));
    const home = homeOf(sender, shared);
    const outermost = running
      .filter(({ parent }) => !running.some(({ pid }) => pid === parent))
      .filter((process) => home === undefined || (homeOf(process, shared) ?? home) === home);
    const clients = await Promise.all(
      outermost.map(async (process) => {
        const tab = await this.#placement.find(process, {}).catch(() => '');
        if (typeof tab === 'string') return [];
        const { session } = tab;
        const standsAlone = session?.id && !session.route?.server && running.some(({ pid }) => pid === session.pid);
        return standsAlone ? [] : [{ tab, process }];
      }),
    );
    return clients.flat();
  }

  async #match(client: Client, { shared }: Notice, excerpts: Excerpts): Promise<Match | undefined> {
    const { server, pane } = client.tab;
    const screen = await server.multiplexer.capture(pane.id, 0).catch(() => '');
    const shown = shared ? excerptsShown(screen, shared.promptMark, excerpts) : [];
    if (shown.length === 0) return undefined;
    const earlier = this.#earlier.get(client.tab) ?? [];
    const fresh = shown.some((excerpt) => !earlier.includes(digest(12, excerpt)));
    return { ...client, whole: shown[0] === excerpts.whole, fresh };
  }
}

/** Narrows the matches down to one, if anything sets it apart. */
async function single(matches: Match[], { id = '', cwd }: Notice): Promise<Match | undefined> {
  if (matches.length < 2) return matches[0];
  let left = await Promise.all(
    matches.map(async (match) => {
      const { server, pane } = match.tab;
      return { match, pane: await server.multiplexer.pane(pane.id).catch(() => undefined) };
    }),
  );
  const signs: ((each: (typeof left)[number]) => unknown)[] = [
    ({ pane }) => pane?.terminalTitle.includes(id.slice(0, ID_IN_TITLE)),
    ({ match }) => match.whole,
    ({ pane }) => pane?.cwd === cwd,
  ];
  for (const sign of signs) if (left.some(sign)) left = left.filter(sign);
  return left.length === 1 ? left[0]?.match : undefined;
}

function place({ tab, process }: Client, notices: Notice[]): Placed | undefined {
  if (!isRunning(process)) return undefined;
  return {
    tab,
    notices: notices.map(({ sender: { pid, started }, ...notice }) => ({
      ...notice,
      sender: process,
      route: { ...notice.route, server: { pid, started } },
    })),
  };
}

/** Undefined where it cannot be told. */
function homeOf({ pid }: ProcessInfo, shared: Notice['shared']): string | undefined {
  const env = processes.environment(pid);
  const home = env && shared?.homeOf(env);
  if (!home?.startsWith('/')) return undefined;
  return existsSync(home) ? realpathSync(home) : home;
}

function printedSince({ tty }: ProcessInfo, at: number): boolean {
  return (statSync(tty, { throwIfNoEntry: false })?.mtimeMs ?? 0) > at - RECENT_OUTPUT_MS;
}

function isTask({ signal }: Notice): boolean {
  return signal.type === 'prompt' && saysSomething(signal.text);
}
