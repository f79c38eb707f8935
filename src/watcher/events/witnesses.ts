import { agentNamed } from '../../agents/index.ts';
import type { Observation, Witness } from '../../agents/witness.ts';
import { signalOfSwitch } from '../../conversation/identify.ts';
import { afterRecord, RECORD_LAG_MS } from '../../conversation/state.ts';
import type { AgentProcess, HookSignal } from '../../conversation/types.ts';
import { NoAnswerError } from '../../errors.ts';
import { withoutEvidentSecrets } from '../../secrets/shown.ts';
import type { Environment } from '../../system/environment.ts';
import { onFileChanges } from '../../system/file-changes.ts';
import { eventVariables } from '../../system/lent-environments.ts';
import { locatingVariables, pidExists, processes } from '../../system/processes.ts';
import { retainPrompt } from '../../title/prompt/retain.ts';
import type { Log } from '../log.ts';
import { conversationKey, paneKey } from '../panes/keys.ts';
import { terminalTitleOf } from '../panes/output.ts';
import type { Pane } from '../panes/pane.ts';
import type { Panes } from '../panes/panes.ts';
import type { ServerLink } from '../servers/link.ts';
import { LONGEST_ACTIVITY, safeLine, type AgentEvent } from './agent-event.ts';
import type { Conversations } from './conversations.ts';

/** A burst of writes gets one look. */
const GATHER_MS = 30;
/** An agent at work writes its transcript all the time. */
const LOOK_SPACING_MS = 250;
/** For terminal titles under a multiplexer that does not report their changes. */
const TITLE_POLL_MS = 700;

interface Watch {
  pid: number;
  agent: string;
  witness: Witness | undefined;
  /** Without `/proc`, the variables that locate the agent's files may come after its witness was made. */
  variables?: Environment | undefined;
  stopFiles?: () => void;
  timer?: NodeJS.Timeout;
  /** No look comes before this moment. */
  quietUntil: number;
  /** The conversation and state after the last hook or look. A hook that changes them needs a look to confirm it. */
  settled?: string;
  /** A hook has come or a file has changed since the last look. */
  hasNews?: boolean;
  /** The agent's id for the conversation after the last look. */
  lookedAt?: string;
  /** The last look could not judge yet, perhaps only because the terminal title that we had was outdated. */
  wasUnsure?: boolean;
}

/** Holds each agent's hooks against its own record, and applies the changes that fired no hook. */
export class Witnesses {
  readonly #panes: Panes;
  readonly #conversations: Conversations;
  readonly #log: Log;
  readonly #watches = new Map<Pane, Watch>();
  readonly #titlePolls = new Map<ServerLink, NodeJS.Timeout>();

  constructor(panes: Panes, conversations: Conversations, log: Log) {
    this.#panes = panes;
    this.#conversations = conversations;
    this.#log = log;
  }

  /** Keeps one witness for the pane's agent process, and has it look again after each change that a hook makes. */
  follow(pane: Pane): void {
    const agent = pane.naming.current?.agent;
    const known = this.#watches.get(pane);
    if (known && (known.pid !== pane.agentProcess?.pid || known.agent !== agent)) {
      known.stopFiles?.();
      clearTimeout(known.timer);
      this.#watches.delete(pane);
    }
    if (!pane.agentProcess || pane.agentProcess.far || !agent || !agentNamed(agent)?.witness) return;
    const watch = this.#watches.get(pane) ?? { pid: pane.agentProcess.pid, agent, witness: undefined, quietUntil: 0 };
    this.#watches.set(pane, watch);
    if (watch.settled === summaryOf(pane)) return;
    watch.settled = summaryOf(pane);
    watch.hasNews = true;
    watch.quietUntil = performance.now() + RECORD_LAG_MS;
    this.lookSoon(pane);
  }

  lookSoon(pane: Pane): void {
    const watch = this.#watches.get(pane);
    if (!watch || watch.timer) return;
    watch.timer = setTimeout(
      () => {
        watch.timer = undefined;
        if (performance.now() < watch.quietUntil) return this.lookSoon(pane);
        this.#lookWithFreshTitle(pane, watch).catch(this.#log.failed(`read the record of ${watch.agent}`));
      },
      Math.max(GATHER_MS, watch.quietUntil - performance.now()),
    );
  }

  /** An outdated terminal title would undo what a hook has just told. */
  async #lookWithFreshTitle(pane: Pane, watch: Watch): Promise<void> {
    const { server, agentProcess } = pane;
    const variables = eventVariables.get(agentProcess ?? undefined);
    if (variables !== watch.variables) watch.witness = undefined;
    watch.variables = variables;
    const isFirst = !watch.witness;
    const witness = (watch.witness ??= agentProcess ? witnessFor(watch.agent, agentProcess) : undefined);
    const mayBeOutdated =
      isFirst ||
      watch.wasUnsure ||
      watch.lookedAt !== agentProcess?.id ||
      (watch.hasNews && !server.multiplexer.reportsTerminalTitles);
    watch.hasNews = false;
    if (witness?.readsTerminalTitle && mayBeOutdated) {
      const info = await server.multiplexer.pane(pane.info.id).catch((error) => this.#lookLater(pane, watch, error));
      if (!info || this.#watches.get(pane) !== watch) return;
      this.#panes.track(server, info);
      // The title may follow the agent's files by a moment.
      this.#pollTitles(server, true);
      if (performance.now() < watch.quietUntil) return this.lookSoon(pane);
    }
    if (witness) this.#look(pane, watch, witness);
  }

  /** Nothing else may come to ask for the look that a stalled server has cost. */
  #lookLater(pane: Pane, watch: Watch, error: unknown): undefined {
    if (!(error instanceof NoAnswerError)) return;
    this.#log.failed('read a terminal title')(error);
    watch.wasUnsure = true;
    this.lookSoon(pane);
  }

  #look(pane: Pane, watch: Watch, witness: Witness): void {
    const { agentProcess, naming, doing } = pane;
    if (!agentProcess || !pidExists(agentProcess.pid)) return;
    const { id, transcript } = agentProcess;
    const needsTask = naming.current?.standing === 'eligible';
    const observation = witness.look({
      id,
      transcript,
      state: doing.state,
      terminalTitle: witness.readsTerminalTitle ? terminalTitleOf(pane) : '',
      stateSince: doing.since,
      needsTask,
      otherPanes: () =>
        [...this.#watches]
          .filter(([other, { agent }]) => other !== pane && agent === watch.agent)
          .map(([other]) => ({ ...other.info, id: other.agentProcess?.id, state: other.doing.state })),
    });

    const stopEarlier = watch.stopFiles;
    watch.stopFiles = onFileChanges(observation.files, () => {
      watch.hasNews = true;
      this.lookSoon(pane);
    });
    stopEarlier?.();
    const switched = this.#apply(pane, watch.agent, agentProcess, observation);
    watch.lookedAt = pane.agentProcess?.id;
    watch.wasUnsure = observation.lookAgain;
    watch.settled = summaryOf(pane);
    watch.quietUntil = performance.now() + LOOK_SPACING_MS;
    clearTimeout(watch.timer);
    watch.timer = undefined;
    // The first look came before the watch on the files, and a switch may make a task worth looking for.
    if (!stopEarlier || switched || observation.lookAgain) this.lookSoon(pane);
    if (witness.readsTerminalTitle) this.#pollTitles(pane.server);
  }

  /** Returns whether the pane has switched to another conversation. */
  #apply(pane: Pane, agent: string, known: AgentProcess, observation: Observation): boolean {
    const { task } = observation;
    // An agent whose hooks are not installed gets one title for its run, from its screen.
    const isHookless = known.provisional && pane.naming.current?.learnsFrom === 'screen';
    const conversation = isHookless ? undefined : observation.conversation;
    const before = pane.naming.current?.id;
    const { id, transcript } = conversation && conversation.id !== known.id ? conversation : known;
    const report = (signal: HookSignal, fields?: Partial<AgentEvent>): void => {
      const sender = processes.inspect(known.pid);
      if (!sender) return;
      // Dated just after the last switch, so that no hook which is still on its way looks late.
      const at = pane.naming.switchedAt + 1;
      const { cwd, route, provisional } = known;
      const event = { agent, id, transcript, cwd, route, provisional, sender, env: {}, at, writtenAt: at, ...fields };
      this.#conversations.apply(pane, { ...event, signal: { type: 'activity' } }, signal);
    };

    const rename = (given: string | undefined, fields?: Partial<AgentEvent>): void => {
      const name = safeLine(given, undefined, withoutEvidentSecrets);
      if (name && name !== pane.naming.current?.seenName) report({ type: 'activity' }, { ...fields, name });
    };

    if (conversation && id !== known.id) {
      rename(observation.nameOfLeft, { id: known.id, transcript: known.transcript });
      const keyOf = (native: string | undefined): string | undefined => native && conversationKey(agent, native);
      const shown = { id: keyOf(id), isNew: conversation.isNew, parent: keyOf(conversation.parent) };
      report(signalOfSwitch(pane.naming, shown, this.#panes.world));
    }
    rename(observation.name);
    if (task && pane.naming.current?.standing === 'eligible') report({ type: 'prompt', text: retainPrompt(task) });
    pane.live.nativeTitle = safeLine(observation.nativeTitle) ?? pane.live.nativeTitle;
    const switched = pane.naming.current?.id !== before;
    // The hooks of the conversation before say nothing of how old this one's record is.
    const doing = afterRecord(switched ? { ...pane.doing, turnAt: undefined } : pane.doing, observation, Date.now());
    if (doing !== pane.doing) this.#panes.setDoing(pane, doing);
    const activity = doing.state === 'idle' ? safeLine(observation.reply, LONGEST_ACTIVITY) : undefined;
    if (activity && activity !== pane.live.activity) report({ type: 'activity' }, { activity });
    return switched;
  }

  /** Only while an agent is at work or waits, since that is when its title can change with no hook to follow. */
  #pollTitles(server: ServerLink, once = false): void {
    if (server.multiplexer.reportsTerminalTitles || this.#titlePolls.has(server)) return;
    const isBusy = ([pane, { witness }]: [Pane, Watch]): boolean =>
      pane.server === server && witness?.readsTerminalTitle === true && pane.doing.state !== 'idle';
    if (!once && ![...this.#watches].some(isBusy)) return;
    const poll = async (): Promise<void> => {
      for (const info of await server.multiplexer.panes().catch(() => [])) {
        if (this.#panes.get(paneKey(server.key, info.id))) this.#panes.track(server, info);
      }
      this.#titlePolls.delete(server);
      this.#pollTitles(server);
    };
    this.#titlePolls.set(
      server,
      setTimeout(() => void poll(), TITLE_POLL_MS),
    );
  }
}

function summaryOf({ naming, doing }: Pane): string {
  return `${naming.current?.id} ${doing.state} ${doing.turnAt}`;
}

function witnessFor(agent: string, { pid, cwd }: AgentProcess): Witness | undefined {
  const argv = processes.inspect(pid)?.argv;
  // Without the agent's own variables, ours still find its files in their usual place.
  const env = processes.environment(pid) ?? { ...process.env, ...locatingVariables(pid) };
  return argv && agentNamed(agent)?.witness?.({ pid, argv, env, cwd });
}
