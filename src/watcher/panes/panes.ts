import { EventEmitter } from 'node:events';
import { processAfter } from '../../conversation/identify.ts';
import { emptyNaming } from '../../conversation/naming.ts';
import type { Doing } from '../../conversation/state.ts';
import { step } from '../../conversation/step.ts';
import type { AgentProcess, Conversation, Effect, Job, NamingEvent, World } from '../../conversation/types.ts';
import { causeOf } from '../../errors.ts';
import type { PaneInfo } from '../../multiplexers/types.ts';
import { draftTitle } from '../../title/draft/index.ts';
import type { Log } from '../log.ts';
import type { ServerLink } from '../servers/link.ts';
import type { ServerRegistry } from '../servers/registry.ts';
import type { LiveSettings } from '../settings.ts';
import type { PaneRecord, PaneStore } from '../store/pane-store.ts';
import type { TitleStore } from '../store/title-store.ts';
import { paneKey } from './keys.ts';
import type { Pane } from './pane.ts';
import { viewOf } from './present.ts';

interface PaneEvents {
  changed: [Pane];
  closed: [Pane];
  /** A stored pane's server ended while no watcher ran. */
  orphaned: [PaneRecord, activeAt: number];
  /** The agent has begun to wait, or its turn has ended. */
  'needs-user': [Pane];
  'terminal-title': [Pane];
  /** Another process has become the pane's agent. These are the ones that it had. */
  displaced: [Pane, AgentProcess, Conversation];
  'start-job': [Pane, Job];
  'cancel-job': [Pane, Job];
}

/** Every pane that the watcher knows. All changes pass through here: rules, then store, then screen, then jobs. */
export class Panes extends EventEmitter<PaneEvents> {
  readonly #settings: LiveSettings;
  readonly #store: PaneStore;
  readonly #titles: TitleStore;
  readonly #log: Log;
  readonly #byId = new Map<string, Pane>();
  readonly #byTty = new Map<string, Pane>();
  readonly #byConversation = new Map<string, Set<Pane>>();
  readonly #unsaved = new Set<Pane>();

  constructor(settings: LiveSettings, store: PaneStore, titles: TitleStore, log: Log) {
    super();
    this.#settings = settings;
    this.#store = store;
    this.#titles = titles;
    this.#log = log;
  }

  get world(): World {
    const { enabled, autoGenerate, draft, followTopic } = this.#settings.values;
    return { enabled, autoGenerate, draft, followTopic, recall: (id) => this.#titles.recall(id), draftOf: draftTitle };
  }

  all(): Pane[] {
    return [...this.#byId.values()];
  }

  get(id: string): Pane | undefined {
    return this.#byId.get(id);
  }

  /** The panes in which this conversation is open. */
  showing(conversation: string): Pane[] {
    return [...(this.#byConversation.get(conversation) ?? [])];
  }

  isShowing(conversation: string): boolean {
    return this.#byConversation.has(conversation);
  }

  /** The last pane seen on this terminal, which may have closed since. */
  onTerminal(tty: string): Pane | undefined {
    return this.#byTty.get(tty);
  }

  /** Follows a pane that was just looked up, or brings one that is followed already up to date. */
  track(server: ServerLink, info: PaneInfo): Pane {
    const id = paneKey(server.key, info.id);
    const doing = { state: 'idle', since: Date.now() } as const;
    const pane = this.#byId.get(id) ?? { id, server, info, naming: emptyNaming, agentProcess: null, doing, live: {} };
    const before = pane.info;
    this.#forgetTerminal(pane);
    pane.info = { ...info, pid: info.pid ?? before.pid };
    this.#byId.set(id, pane);
    this.#byTty.set(info.tty, pane);
    if (
      before.workspace !== info.workspace ||
      before.windowNumber !== info.windowNumber ||
      before.position !== info.position
    )
      this.emit('changed', pane);
    if (before.terminalTitle !== info.terminalTitle) this.emit('terminal-title', pane);
    return pane;
  }

  restore(servers: ServerRegistry): void {
    for (const record of this.#store.load()) {
      const { id, address, pane: info, rules: naming, session: agentProcess } = record;
      const doing = this.#store.loadState(id);
      const server = servers.at(address);
      if (server)
        this.dispatch(Object.assign(this.track(server, info), { naming, agentProcess }, doing && { doing }), {
          type: 'restart',
        });
      else this.#dropOrphan(record, doing?.since ?? record.savedAt);
    }
  }

  /** Applies one event under the rules. `sender` is the process that a hook's event came from. */
  dispatch(pane: Pane, event: NamingEvent, sender?: AgentProcess): void {
    if (this.#byId.get(pane.id) !== pane) return;
    const before = { naming: pane.naming, agentProcess: pane.agentProcess };
    const { naming, effects } = step(pane.naming, event, this.world);
    pane.naming = naming;
    pane.agentProcess = processAfter(before, naming, event, sender);
    const switched = naming.current?.id !== before.naming.current?.id;
    if (switched) pane.live = {};
    if (switched || event.type === 'hooks-paused') this.#changeDoing(pane, { state: 'idle', since: Date.now() });
    if (switched || event.type === 'restart') this.#index(pane, before.naming.current?.id);

    if (naming !== before.naming || pane.agentProcess !== before.agentProcess) this.#unsaved.add(pane);
    const failure = this.#save(pane, effects);
    this.refresh(pane);
    if (
      before.agentProcess &&
      before.naming.current &&
      pane.agentProcess &&
      pane.agentProcess.pid !== before.agentProcess.pid
    ) {
      this.emit('displaced', pane, before.agentProcess, before.naming.current);
    }
    for (const effect of effects) {
      if (effect.type === 'remember') {
        const others = this.showing(effect.id).filter((other) => other !== pane);
        for (const other of others) this.dispatch(other, { type: 'shared', memory: effect.memory });
        continue;
      }
      // An attempt that is not on disk could be repeated after a restart.
      const unsafe = failure && effect.type === 'start-job' && effect.job.by === 'auto';
      if (unsafe) this.dispatch(pane, { type: 'failure', job: effect.job.id, error: failure });
      else this.emit(effect.type, pane, effect.job);
    }
  }

  follows(agent: string | undefined): boolean {
    return this.#settings.values[`agents.${agent}.hooks`] !== false;
  }

  /** Ends the jobs that the settings no longer allow, and lets go of agents whose hooks they turn off. */
  obeySettings(): void {
    for (const pane of this.all()) {
      this.dispatch(pane, { type: 'switches-changed' });
      // A title that we no longer follow would outlive its conversation.
      if (this.follows(pane.naming.current?.agent)) continue;
      this.dispatch(pane, { type: 'exit' });
      this.dispatch(pane, { type: 'hooks-paused' });
    }
  }

  /** A change of state is saved, so that it is right after a restart also where the agent keeps no record. */
  setDoing(pane: Pane, doing: Doing): void {
    const before = pane.doing.state;
    const isChange = this.#changeDoing(pane, doing);
    if (isChange) this.refresh(pane);
    else this.emit('changed', pane);
    if (doing.state !== before && doing.state !== 'working') this.emit('needs-user', pane);
  }

  /** Brings the multiplexer and clients up to date. */
  refresh(pane: Pane): void {
    pane.server.show(pane.info.id, viewOf(pane, this.#settings.values));
    this.emit('changed', pane);
  }

  close(pane: Pane): void {
    if (this.#byId.get(pane.id) !== pane) return;
    this.dispatch(pane, { type: 'close' });
    this.#byId.delete(pane.id);
    this.#forgetTerminal(pane);
    pane.server.forget(pane.info.id);
    this.emit('closed', pane);
  }

  /** Writes everything again, after the state folder was deleted. */
  saveAll(): void {
    this.#titles.rewrite();
    for (const pane of this.#byId.values()) this.#savePane(pane);
  }

  /** Saves the pane before the title, which a restart can take from the pane's file. Returns the cause of a failure. */
  #save(pane: Pane, effects: Effect[]): string | undefined {
    let failure: string | undefined;
    const attempt = (write: () => void): void => {
      try {
        write();
      } catch (error) {
        failure = `cannot save the state: ${causeOf(error)}`;
        this.#log.write(failure);
      }
    };
    if (this.#unsaved.has(pane)) attempt(() => this.#savePane(pane));
    for (const effect of effects) {
      if (effect.type === 'remember') attempt(() => this.#titles.remember(effect.id, effect.memory));
    }
    if (failure) return failure;
    attempt(() => this.#unsaved.forEach((other) => this.#savePane(other)));
    return undefined;
  }

  /** Its name may come from a migration, and so be missing from the titles. */
  #dropOrphan(record: PaneRecord, activeAt: number): void {
    try {
      for (const effect of step(record.rules, { type: 'restart' }, this.world).effects) {
        if (effect.type === 'remember') this.#titles.remember(effect.id, effect.memory);
      }
    } catch (error) {
      this.#log.failed('save the state')(error);
    }
    this.emit('orphaned', record, activeAt);
    this.#store.remove(record.id);
  }

  /** Returns whether the change is one that shows. */
  #changeDoing(pane: Pane, doing: Doing): boolean {
    const isChange = doing.state !== pane.doing.state || doing.unseen !== pane.doing.unseen;
    pane.doing = doing;
    try {
      if (isChange) this.#store.saveState(pane);
    } catch (error) {
      this.#log.failed('save the state')(error);
    }
    return isChange;
  }

  #savePane(pane: Pane): void {
    const { current, left, manual, title, job } = pane.naming;
    if (current || manual || title || job || left.length > 0) this.#store.save(pane);
    else this.#store.remove(pane.id);
    this.#unsaved.delete(pane);
  }

  #index(pane: Pane, previous = ''): void {
    const left = this.#byConversation.get(previous);
    if (left?.delete(pane) && left.size === 0) this.#byConversation.delete(previous);
    const id = pane.naming.current?.id;
    if (id) this.#byConversation.set(id, (this.#byConversation.get(id) ?? new Set<Pane>()).add(pane));
  }

  #forgetTerminal(pane: Pane): void {
    if (this.#byTty.get(pane.info.tty) === pane) this.#byTty.delete(pane.info.tty);
  }
}
