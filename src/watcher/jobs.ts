import { shownTitle } from '../conversation/pane.ts';
import type { Job } from '../conversation/types.ts';
import { causeOf, UserError } from '../errors.ts';
import { generateTitle } from '../generation/generate.ts';
import type { Generated, Owner, Task } from '../generation/types.ts';
import { isRunning, processes } from '../processes.ts';
import { runningAgents } from './discovery.ts';
import type { LiveSettings } from './live-settings.ts';
import type { Log } from './log.ts';
import type { Screens } from './screens.ts';
import { Slots } from './slots.ts';
import type { TrackedTab } from './tab.ts';
import type { Tabs } from './tabs.ts';

export class JobCancelled extends UserError {
  constructor() {
    super('the title was discarded: the pane was renamed, closed or switched meanwhile, or generation was turned off');
  }
}

interface Running {
  stop: AbortController;
  /** Settles when the title is on screen. */
  done: Promise<void>;
  requester?: number | undefined;
}

/** Carries out the jobs that the rules start and cancel. */
export class Jobs {
  readonly #tabs: Tabs;
  readonly #screens: Screens;
  readonly #settings: LiveSettings;
  readonly #log: Log;
  readonly #slots = new Slots();
  readonly #running = new Map<TrackedTab, Running>();

  constructor(tabs: Tabs, screens: Screens, settings: LiveSettings, log: Log) {
    this.#tabs = tabs;
    this.#screens = screens;
    this.#settings = settings;
    this.#log = log;
    tabs.on('start-job', (tab, job) => this.#start(tab, job));
    tabs.on('cancel-job', (tab) => this.#running.get(tab)?.stop.abort(new JobCancelled()));
  }

  /** The caller has checked that the rules do not refuse. `requester` is the pid of the client. */
  async regenerate(tab: TrackedTab, by: 'user' | 'bulk', requester: number | undefined): Promise<void> {
    this.#tabs.dispatch(tab, { type: 'regenerate', by });
    const running = this.#running.get(tab);
    if (!running) throw new JobCancelled();
    running.requester = requester;
    await running.done;
  }

  /** A title that is applied nowhere. */
  sample(prompt: string, tab: TrackedTab | undefined, requester: number | undefined): Promise<Generated> {
    const task = { prompt, owner: tab && ownerOf(tab), env: environmentOf(requester) };
    return this.#slots.run(true, new AbortController().signal, () => generateTitle(task, this.#settings.values));
  }

  async stopAll(): Promise<void> {
    const running = [...this.#running.values()];
    for (const { stop } of running) stop.abort(new UserError('the watcher stopped before the title was ready'));
    await Promise.allSettled(running.map(({ done }) => done));
  }

  #start(tab: TrackedTab, job: Job): void {
    const stop = new AbortController();
    const running: Running = { stop, done: Promise.resolve() };
    running.done = this.#run(tab, job, running).finally(() => {
      if (this.#running.get(tab) === running) this.#running.delete(tab);
    });
    running.done.catch(() => undefined);
    this.#running.set(tab, running);
  }

  async #run(tab: TrackedTab, job: Job, running: Running): Promise<void> {
    const { server, pane } = tab;
    const { signal } = running.stop;
    try {
      await server.prepare();
      if (job.by === 'user') await server.multiplexer.noteWindowName(pane.id);
      // Starting a provider would hold up the draft.
      await server.shown();
      const { text, source } = await this.#slots.run(job.by === 'user', signal, async () => {
        const task = await this.#taskFor(tab, job, running.requester);
        this.#settings.refresh();
        return generateTitle(task, this.#settings.values, signal);
      });
      signal.throwIfAborted();
      this.#tabs.dispatch(tab, { type: 'result', job: job.id, title: { text, source } });
    } catch (error) {
      if (!(error instanceof JobCancelled)) this.#log.write(`no title for pane ${pane.id}: ${causeOf(error)}`);
      this.#tabs.dispatch(tab, { type: 'failure', job: job.id, error: causeOf(error) });
      throw error;
    }
    if (!(await server.shown(pane.id))) throw new UserError(`${server.address.kind} did not take the title`);
    // Without an agent, no exit would ever give the window's name back.
    if (job.by === 'user' && tab.session && (await this.#isAloneInWindow(tab)))
      await server.multiplexer.takeWindow(pane.id);
  }

  async #taskFor(tab: TrackedTab, job: Job, requester: number | undefined): Promise<Task> {
    const prompt = tab.rules.current?.prompt ?? undefined;
    const automatic = job.by === 'auto';
    return {
      prompt,
      screen: automatic && prompt ? undefined : await this.#screens.read(tab),
      currentTitle: automatic ? undefined : shownTitle(tab.rules)?.text,
      owner: ownerOf(tab),
      env: environmentOf(requester),
    };
  }

  /** Asked afresh, since panes move between windows. */
  async #isAloneInWindow({ server, pane }: TrackedTab): Promise<boolean> {
    const panes = await server.multiplexer.panes();
    const windowId = panes.find(({ id }) => id === pane.id)?.windowId;
    const others = panes.filter((other) => other.windowId === windowId && other.id !== pane.id);
    const sessions = others.map(({ id }) => this.#tabs.get(`${server.key}:${id}`)?.session);
    if (sessions.some((session) => session && isRunning(session))) return false;
    return others.length === 0 || runningAgents(others, this.#settings.values).length === 0;
  }
}

function environmentOf(requester: number | undefined): Task['env'] {
  return (requester ? processes.environment(requester) : undefined) ?? process.env;
}

/** The agent's environment is read now and held only for the job. */
function ownerOf(tab: TrackedTab): Owner | undefined {
  const { session, rules } = tab;
  if (!session || !rules.current) return undefined;
  const { pid, started, cwd, id, transcript, route } = session;
  const process = processes.inspect(pid);
  const caller = route?.server ?? session;
  const env = process?.started === started && isRunning(caller) ? processes.environment(caller.pid) : undefined;
  return {
    agent: rules.current.agent,
    session: process && env?.PATH ? { pid, argv: process.argv, env, cwd, id, transcript, route } : undefined,
    reportedTitle: () => tab.live.nativeTitle,
  };
}
