import { setTimeout as delay } from 'node:timers/promises';
import { shownTitle } from '../../conversation/naming.ts';
import { wantsOwnTitle } from '../../conversation/titling.ts';
import type { Job } from '../../conversation/types.ts';
import { causeOf, NoAnswerError, UserError } from '../../errors.ts';
import { generateTitle } from '../../generation/generate.ts';
import { ownTitle } from '../../generation/own-title.ts';
import type { Generated, Task } from '../../generation/types.ts';
import type { Environment } from '../../system/environment.ts';
import { isRunning } from '../../system/processes.ts';
import { retrying } from '../../system/retry.ts';
import { runningAgents } from '../locate/running-agents.ts';
import type { Log } from '../log.ts';
import { paneKey } from '../panes/keys.ts';
import { latestPrompts } from '../panes/latest-prompts.ts';
import type { PaneOutput } from '../panes/output.ts';
import type { Pane } from '../panes/pane.ts';
import type { Panes } from '../panes/panes.ts';
import type { LiveSettings } from '../settings.ts';
import { environmentFor, ownerOf } from './owner.ts';
import { JobQueue } from './queue.ts';

/** An agent's own request for a title may be slow for the same reason that ours has failed. */
const OWN_TITLE_WAIT_MS = 60_000;
/** Starting the provider at once would delay the draft, but a slow server must not delay the model. */
const DRAFT_HEAD_START_MS = 6;
/** A watcher's first draft takes longer to write, as that code has not run before. */
const FIRST_HEAD_START_MS = 25;

export class JobCancelled extends UserError {
  constructor() {
    super('the title was discarded: the pane was renamed, closed or switched meanwhile, or generation was turned off');
  }
}

interface Running {
  stop: AbortController;
  /** Settles when the title is on screen. */
  done: Promise<void>;
  lent?: Environment | undefined;
}

/** Carries out the jobs that the rules start and cancel. */
export class Jobs {
  readonly #panes: Panes;
  readonly #output: PaneOutput;
  readonly #settings: LiveSettings;
  readonly #log: Log;
  readonly #queue = new JobQueue();
  readonly #running = new Map<Pane, Running>();
  #headStartMs = FIRST_HEAD_START_MS;

  constructor(panes: Panes, output: PaneOutput, settings: LiveSettings, log: Log) {
    this.#panes = panes;
    this.#output = output;
    this.#settings = settings;
    this.#log = log;
  }

  /** The caller has checked that the rules do not refuse. `lent` is the client's environment. */
  async regenerate(pane: Pane, by: 'user' | 'bulk', lent: Environment | undefined): Promise<void> {
    this.#panes.dispatch(pane, { type: 'regenerate', by });
    const running = this.#running.get(pane);
    if (!running) throw new JobCancelled();
    running.lent = lent;
    await running.done;
  }

  /** Generates a title that is applied nowhere, to try the settings out. */
  async sample(prompt: string, pane: Pane | undefined, lent: Environment | undefined): Promise<Generated> {
    const task = { prompt, owner: pane && (await ownerOf(pane)), env: environmentFor(pane, lent) };
    return this.#queue.run(true, new AbortController().signal, () => generateTitle(task, this.#settings.values));
  }

  async stopAll(): Promise<void> {
    const running = [...this.#running.values()];
    for (const { stop } of running) stop.abort(new UserError('the watcher stopped before the title was ready'));
    await Promise.allSettled(running.map(({ done }) => done));
  }

  cancel(pane: Pane): void {
    this.#running.get(pane)?.stop.abort(new JobCancelled());
  }

  start(pane: Pane, job: Job): void {
    const stop = new AbortController();
    const running: Running = { stop, done: Promise.resolve() };
    running.done = this.#run(pane, job, running).finally(() => {
      if (this.#running.get(pane) === running) this.#running.delete(pane);
    });
    running.done.catch(() => undefined);
    this.#running.set(pane, running);
  }

  /** After a failed job, the agent's own title replaces the draft as soon as there is one. */
  fallBackOnOwnTitle(pane: Pane): void {
    const job = pane.naming.jobsStarted;
    const isWanted = (): boolean => wantsOwnTitle(pane.naming, job, this.#panes.world);
    if (!isWanted()) return;
    const prompt = pane.naming.current?.prompt ?? undefined;
    ownerOf(pane)
      .then((owner) => ownTitle({ owner, prompt }, OWN_TITLE_WAIT_MS, isWanted))
      .then((text) => text && this.#panes.dispatch(pane, { type: 'own-title', job, text }))
      .catch(this.#log.failed("read the agent's own title"));
  }

  async #run(pane: Pane, job: Job, running: Running): Promise<void> {
    const { server, info } = pane;
    const { signal } = running.stop;
    try {
      if (job.by === 'auto') await Promise.race([server.shown(), delay(this.#headStartMs)]);
      else await server.prepare();
      this.#headStartMs = DRAFT_HEAD_START_MS;
      if (job.by === 'user') await server.multiplexer.noteWindowName(info.id);
      const { text, source } = await this.#queue.run(job.by === 'user', signal, async () => {
        const task = await this.#taskFor(pane, job, running.lent);
        this.#settings.refresh();
        return generateTitle(task, this.#settings.values, signal);
      });
      signal.throwIfAborted();
      this.#panes.dispatch(pane, { type: 'result', job: job.id, title: { text, source } });
    } catch (error) {
      if (!(error instanceof JobCancelled)) this.#log.write(`no title for pane ${info.id}: ${causeOf(error)}`);
      this.#panes.dispatch(pane, { type: 'failure', job: job.id, error: causeOf(error) });
      if (job.by === 'auto' && !signal.aborted) this.fallBackOnOwnTitle(pane);
      throw error;
    }
    if (!(await server.shown(info.id))) throw new UserError(`${server.address.kind} did not take the title`);
    // A window's manual name is taken only for an agent, whose exit will give it back.
    if (job.by === 'user' && pane.agentProcess && (await this.isAloneInWindow(pane)))
      await server.multiplexer.takeWindow(info.id);
  }

  async #taskFor(pane: Pane, job: Job, lent: Environment | undefined): Promise<Task> {
    const prompt = pane.naming.current?.prompt ?? undefined;
    const automatic = job.by === 'auto' || job.by === 'topic';
    const later = job.by === 'auto' ? [] : latestPrompts(pane);
    return {
      prompt,
      latestPrompts: later,
      screen: automatic && (prompt || later.length > 0) ? undefined : await this.#screenOf(pane, job),
      currentTitle: automatic ? undefined : shownTitle(pane.naming)?.text,
      owner: await ownerOf(pane),
      env: environmentFor(pane, lent),
    };
  }

  /** An automatic job is the conversation's only one, so it waits for a stalled server. */
  async #screenOf(pane: Pane, job: Job): Promise<string> {
    const isWanted = (error: unknown): boolean =>
      error instanceof NoAnswerError && job.by === 'auto' && pane.naming.job?.id === job.id;
    return (await retrying(() => this.#output.read(pane), isWanted)).screen;
  }

  /** Asks the server each time, since panes move between windows. */
  async isAloneInWindow({ server, info }: Pane): Promise<boolean> {
    const panes = await server.multiplexer.panes();
    const windowId = panes.find(({ id }) => id === info.id)?.windowId;
    const others = panes.filter((other) => other.windowId === windowId && other.id !== info.id);
    const agents = others.map(({ id }) => this.#panes.get(paneKey(server.key, id))?.agentProcess);
    if (agents.some((agentProcess) => agentProcess && isRunning(agentProcess))) return false;
    return others.length === 0 || runningAgents(others, this.#settings.values).length === 0;
  }
}
