import { identify, processAfter, type Sighting } from '../../src/conversation/identify.ts';
import { emptyNaming, shownTitle, statusOf } from '../../src/conversation/naming.ts';
import { step } from '../../src/conversation/step.ts';
import type { AgentProcess, Effect, Memory, Naming, NamingEvent, Origin, World } from '../../src/conversation/types.ts';

export function createWorld() {
  const memories = new Map<string, Memory>();
  const world: World = {
    enabled: true,
    autoGenerate: true,
    draft: true,
    followTopic: false,
    recall: (id) => memories.get(id),
    draftOf: (prompt) => `draft of ${prompt}`,
  };
  return Object.assign(world, { memories, clock: 0 });
}

/** One pane under the rules, with its effects carried out on a world that other panes may share. */
export class Scenario {
  naming: Naming = emptyNaming;
  agentProcess: AgentProcess | null = null;
  lastSenderPid: number | undefined;
  effects: Effect[] = [];
  world: ReturnType<typeof createWorld>;

  constructor(world = createWorld()) {
    this.world = world;
  }

  apply(event: NamingEvent, sender?: AgentProcess) {
    const { naming, effects } = step(deepFreeze(this.naming), event, this.world);
    this.agentProcess = processAfter(this, naming, event, sender);
    this.naming = naming;
    this.effects.push(...effects);
    for (const effect of effects) if (effect.type === 'remember') this.world.memories.set(effect.id, effect.memory);
    return this;
  }

  /** A report as the watcher passes it on: `identify` says which events it stands for. */
  report(sighting: Sighting) {
    const known = deepFreeze({
      naming: this.naming,
      agentProcess: this.agentProcess,
      lastSenderPid: this.lastSenderPid,
    });
    const events = identify(known, sighting, this.world);
    for (const event of events) this.apply(event, sighting.sender);
    if (events.some(({ id, child }) => id === this.id && !child)) this.lastSenderPid = sighting.sender.pid;
    return this;
  }

  hook(type: string, id: string, fields: object = {}) {
    return this.apply({ type, id, agent: 'claude', at: ++this.world.clock, ...fields } as NamingEvent);
  }

  start(id: string, origin: Origin = 'new', fields: object = {}) {
    return this.hook('start', id, { origin, ...fields });
  }

  prompt(id: string, text: string | null = `task ${id}`, fields: object = {}) {
    return this.hook('prompt', id, { text, ...fields });
  }

  result(text: string, job = this.naming.job?.id ?? -1) {
    return this.apply({ type: 'result', job, title: { text, source: 'generated' } });
  }

  /** A new conversation with the generated title "title ID". */
  titled(id: string) {
    return this.start(id).prompt(id).result(`title ${id}`);
  }

  switch(change: Partial<World>) {
    Object.assign(this.world, change);
    return this.apply({ type: 'switches-changed' });
  }

  get title() {
    return shownTitle(this.naming)?.text ?? null;
  }

  get source() {
    return shownTitle(this.naming)?.source ?? null;
  }

  get status() {
    return statusOf(this.naming);
  }

  get id() {
    return this.naming.current?.id ?? null;
  }

  get calls() {
    return this.effects.filter(({ type }) => type === 'start-job').length;
  }

  get cancels() {
    return this.effects.filter(({ type }) => type === 'cancel-job').length;
  }
}

/** Any write to the rules' input then throws. */
function deepFreeze<T>(value: T): T {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}
