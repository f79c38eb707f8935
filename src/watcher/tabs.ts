import { EventEmitter } from 'node:events';
import { emptyPane } from '../conversation/pane.ts';
import { step } from '../conversation/step.ts';
import type { Effect, Job, PaneEvent, World } from '../conversation/types.ts';
import { causeOf } from '../errors.ts';
import type { PaneInfo } from '../multiplexers/types.ts';
import { draftTitle } from '../title/draft.ts';
import type { LiveSettings } from './live-settings.ts';
import type { Log } from './log.ts';
import type { Server } from './server.ts';
import type { Servers } from './servers.ts';
import type { PaneStore } from './store/pane-store.ts';
import type { TitleStore } from './store/title-store.ts';
import type { Session, TrackedTab } from './tab.ts';
import { viewOf } from './view.ts';

interface TabEvents {
  changed: [TrackedTab];
  closed: [TrackedTab];
  'start-job': [TrackedTab, Job];
  'cancel-job': [TrackedTab, Job];
}

/** Every pane that the watcher knows. All changes pass through here: rules, then store, then screen, then jobs. */
export class Tabs extends EventEmitter<TabEvents> {
  readonly #settings: LiveSettings;
  readonly #panes: PaneStore;
  readonly #titles: TitleStore;
  readonly #log: Log;
  readonly #byId = new Map<string, TrackedTab>();
  readonly #byTty = new Map<string, TrackedTab>();
  readonly #byConversation = new Map<string, Set<TrackedTab>>();
  readonly #unsaved = new Set<TrackedTab>();

  constructor(settings: LiveSettings, panes: PaneStore, titles: TitleStore, log: Log) {
    super();
    this.#settings = settings;
    this.#panes = panes;
    this.#titles = titles;
    this.#log = log;
  }

  get world(): World {
    const { enabled, autoGenerate, draft } = this.#settings.values;
    return { enabled, autoGenerate, draft, recall: (id) => this.#titles.recall(id), draftOf: draftTitle };
  }

  all(): TrackedTab[] {
    return [...this.#byId.values()];
  }

  get(id: string): TrackedTab | undefined {
    return this.#byId.get(id);
  }

  /** The last pane seen on this terminal, which may have closed since. */
  onTerminal(tty: string): TrackedTab | undefined {
    return this.#byTty.get(tty);
  }

  /** The tab of a pane that was just looked up, made if it is new. */
  track(server: Server, pane: PaneInfo): TrackedTab {
    const id = `${server.key}:${pane.id}`;
    const live = { state: 'idle', since: Date.now() } as const;
    const tab = this.#byId.get(id) ?? { id, server, pane, rules: emptyPane, session: null, live };
    const before = tab.pane;
    this.#forgetTerminal(tab);
    tab.pane = { ...pane, pid: pane.pid ?? before.pid };
    this.#byId.set(id, tab);
    this.#byTty.set(pane.tty, tab);
    if (before.workspace !== pane.workspace) this.emit('changed', tab);
    return tab;
  }

  restore(servers: Servers): void {
    for (const { id, address, pane, rules, session } of this.#panes.load()) {
      const server = servers.at(address);
      if (server) this.dispatch(Object.assign(this.track(server, pane), { rules, session }), { type: 'restart' });
      else this.#panes.remove(id);
    }
  }

  /** `session` is taken only if the event is, so a late hook changes nothing. */
  dispatch(tab: TrackedTab, event: PaneEvent, session?: Session): void {
    if (this.#byId.get(tab.id) !== tab) return;
    const before = { rules: tab.rules, session: tab.session };
    const { pane: rules, effects } = step(tab.rules, event, this.world);
    tab.rules = rules;
    if (!rules.current) tab.session = null;
    else if (session && 'id' in event && event.id === rules.current.id) tab.session = session;
    const switched = rules.current?.id !== before.rules.current?.id;
    if (switched) tab.live = { state: 'idle', since: Date.now() };
    if (switched || event.type === 'restart') this.#index(tab, before.rules.current?.id);

    if (rules !== before.rules || tab.session !== before.session) this.#unsaved.add(tab);
    const failure = this.#save(tab, effects);
    this.refresh(tab);
    for (const effect of effects) {
      if (effect.type === 'remember') {
        const others = [...(this.#byConversation.get(effect.id) ?? [])].filter((other) => other !== tab);
        for (const other of others) this.dispatch(other, { type: 'shared', memory: effect.memory });
        continue;
      }
      // An attempt that is not on disk could be repeated after a restart.
      const unsafe = failure && effect.type === 'start-job' && effect.job.by === 'auto';
      if (unsafe) this.dispatch(tab, { type: 'failure', job: effect.job.id, error: failure });
      else this.emit(effect.type, tab, effect.job);
    }
  }

  /** Brings the multiplexer and clients up to date. */
  refresh(tab: TrackedTab): void {
    tab.server.show(tab.pane.id, viewOf(tab, this.#settings.values));
    this.emit('changed', tab);
  }

  close(tab: TrackedTab): void {
    if (this.#byId.get(tab.id) !== tab) return;
    this.dispatch(tab, { type: 'close' });
    this.#byId.delete(tab.id);
    this.#forgetTerminal(tab);
    tab.server.forget(tab.pane.id);
    this.emit('closed', tab);
  }

  /** After the state folder was deleted. */
  saveAll(): void {
    this.#titles.rewrite();
    for (const tab of this.#byId.values()) this.#savePane(tab);
  }

  /** The pane goes first: after a crash between the two, its record restores the title's. Returns why it failed. */
  #save(tab: TrackedTab, effects: Effect[]): string | undefined {
    let failure: string | undefined;
    const attempt = (write: () => void): void => {
      try {
        write();
      } catch (error) {
        failure = `cannot save the state: ${causeOf(error)}`;
        this.#log.write(failure);
      }
    };
    if (this.#unsaved.has(tab)) attempt(() => this.#savePane(tab));
    for (const effect of effects) {
      if (effect.type === 'remember') attempt(() => this.#titles.remember(effect.id, effect.memory));
    }
    if (failure) return failure;
    attempt(() => this.#unsaved.forEach((other) => this.#savePane(other)));
    return undefined;
  }

  #savePane(tab: TrackedTab): void {
    const { current, left, manual, title, job } = tab.rules;
    if (current || manual || title || job || left.length > 0) this.#panes.save(tab);
    else this.#panes.remove(tab.id);
    this.#unsaved.delete(tab);
  }

  #index(tab: TrackedTab, previous = ''): void {
    const left = this.#byConversation.get(previous);
    if (left?.delete(tab) && left.size === 0) this.#byConversation.delete(previous);
    const id = tab.rules.current?.id;
    if (id) this.#byConversation.set(id, (this.#byConversation.get(id) ?? new Set<TrackedTab>()).add(tab));
  }

  #forgetTerminal(tab: TrackedTab): void {
    if (this.#byTty.get(tab.pane.tty) === tab) this.#byTty.delete(tab.pane.tty);
  }
}
