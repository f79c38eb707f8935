import fc from 'fast-check';
import { expect, test } from 'vitest';
import { identifyLaunch, identifyRunning, type Sighting } from '../../src/conversation/identify.ts';
import type { HookSignal, Job, NamingEvent } from '../../src/conversation/types.ts';
import { createWorld, Scenario } from './scenario.ts';

const id = fc.constantFrom('a', 'b', 'c', 'd');
const hook = {
  id,
  lateBy: fc.constantFrom(0, 0, 0, 3),
  child: fc.constantFrom(false, false, false, false, true),
  name: fc.constantFrom(undefined, undefined, undefined, 'inside 1', 'inside 2'),
};
const is = <T extends string>(...types: T[]) => fc.constantFrom(...types);
const weighted = <T>(weight: number, arbitrary: fc.Arbitrary<T>) => ({ weight, arbitrary });

const action = fc.oneof(
  weighted(
    5,
    fc.record({ type: is('start'), ...hook, origin: is('new', 'new', 'resume', 'fork'), promptless: fc.boolean() }),
  ),
  weighted(6, fc.record({ type: is('prompt'), ...hook, says: fc.boolean(), returns: fc.boolean() })),
  weighted(2, fc.record({ type: is('activity', 'end'), ...hook })),
  weighted(6, fc.record({ type: is('result', 'result', 'failure'), which: fc.constantFrom(0, 0, 0, 1, 2) })),
  weighted(2, fc.record({ type: is('regenerate'), by: is('user', 'bulk') })),
  weighted(2, fc.record({ type: is('rename', 'rename', 'reset') })),
  weighted(2, fc.record({ type: is('duplicate') })),
  weighted(2, fc.record({ type: is('exit', 'close', 'restart', 'screen-ready') })),
  weighted(1, fc.record({ type: is('switch'), enabled: fc.boolean(), autoGenerate: fc.boolean() })),
);

/** What a user may rely on, tracked without the rules' own state. */
class Observer {
  scenario: Scenario;
  /** Set with `rename` and not given up since. */
  manual: string | null = null;
  /** Every job so far, newest first, with the conversation that it was for. */
  jobs: (Job & { owner: string | null; live: boolean })[] = [];
  lastHook: NamingEvent | undefined;

  constructor(world: ReturnType<typeof createWorld>) {
    this.scenario = new Scenario(world);
  }
}

test('under any interleaving: manual names last, attempts are single, and results stay with their conversation', () => {
  const reached = { automaticCalls: 0, appliedResults: 0, discardedResults: 0, resultsUnderManualName: 0 };
  const run = fc.array(fc.tuple(fc.constantFrom(0, 0, 0, 1), action), { minLength: 20, maxLength: 80, size: 'max' });

  const property = fc.property(run, (actions) => {
    const world = createWorld();
    const panes = [new Observer(world), new Observer(world)];
    const automaticCalls = new Set<string | null>();
    /** The conversations that may show a text: the one it was made for, and forks of that. */
    const heirs = new Map<string, Set<string | null>>();
    /** The titles that conversations were given with `rename`, in either pane. */
    const conversationNames = new Set<string | null>();

    for (const [turn, [index, action]] of actions.entries()) {
      const observer = panes[index]!;
      const { scenario } = observer;
      const before = {
        id: scenario.id,
        title: scenario.title,
        source: scenario.source,
        effects: scenario.effects.length,
      };
      const job = 'which' in action ? observer.jobs[action.which] : undefined;
      const text = `text ${turn}`;

      let event: NamingEvent | undefined;
      if ('id' in action) {
        const prompt = 'says' in action && action.says ? text : null;
        event = observer.lastHook = {
          ...action,
          agent: 'claude',
          at: turn - action.lateBy,
          text: prompt,
        } as NamingEvent;
        heirs.set(`draft of ${text}`, new Set([action.id]));
      } else if (action.type === 'duplicate') {
        event = observer.lastHook;
      } else if (action.type === 'switch') {
        Object.assign(world, {
          enabled: action.enabled || turn % 3 > 0,
          autoGenerate: action.autoGenerate || turn % 3 > 0,
        });
        event = { type: 'switches-changed' };
      } else if ('which' in action) {
        event =
          job && ({ type: action.type, job: job.id, title: { text, source: 'generated' }, error: 'x' } as NamingEvent);
        if (job) heirs.set(text, new Set([job.owner]));
      } else {
        event = { ...action, text } as NamingEvent;
      }
      if (!event) continue;
      if (event.type === 'restart') scenario.naming = JSON.parse(JSON.stringify(scenario.naming));
      scenario.apply(event);

      const applied = event.type === 'result' && job?.live === true;
      if (event.type === 'result') reached[applied ? 'appliedResults' : 'discardedResults']++;
      if (event.type === 'result' && !applied) expect(scenario.title).toBe(before.title);
      if (job) job.live = false;
      if (event.type === 'restart') for (const each of observer.jobs) each.live = false;
      for (const effect of scenario.effects.slice(before.effects)) {
        if (effect.type === 'cancel-job') observer.jobs.find(({ id }) => id === effect.job.id)!.live = false;
        if (effect.type !== 'start-job') continue;
        expect(observer.jobs.filter(({ live }) => live)).toEqual([]);
        expect(world.enabled).toBe(true);
        observer.jobs.unshift({ ...effect.job, owner: scenario.id, live: true });
        if (effect.job.by !== 'auto') continue;
        expect(world.autoGenerate && !automaticCalls.has(scenario.id)).toBe(true);
        automaticCalls.add(scenario.id);
        reached.automaticCalls++;
      }
      expect(observer.jobs.filter(({ live, owner }) => live && owner !== scenario.id)).toEqual([]);

      const replaced = applied && job?.by === 'user';
      if (event.type === 'rename') {
        observer.manual = text;
        if (scenario.id) conversationNames.add(text);
        expect(observer.jobs.filter(({ live, by }) => live && by !== 'auto')).toEqual([]);
      }
      if (event.type === 'reset' || event.type === 'close' || replaced) observer.manual = null;
      // Once a name given inside the agent hides the pane's, a resumed conversation's own name takes its place.
      const isResumedName = conversationNames.has(scenario.naming.agentName);
      if (observer.manual && isResumedName) expect(scenario.title).toBe(scenario.naming.agentName);
      else if (observer.manual) expect(scenario.title).toMatch(new RegExp(`^(${observer.manual}|inside \\d)$`));
      if (applied && !replaced && before.source === 'manual') {
        expect(scenario.title).toBe(before.title);
        reached.resultsUnderManualName++;
      }
      if (event.type === 'close') observer.jobs = [];

      const automatic = scenario.naming.title?.text;
      const forked = event.type === 'start' && event.origin === 'fork' && !event.child;
      if (forked)
        for (const owners of heirs.values()) if (owners.has(scenario.naming.left[0]?.id ?? '')) owners.add(scenario.id);
      if (automatic) expect([...heirs.get(automatic)!]).toContain(scenario.id);
    }
  });

  fc.assert(property, { seed: Number(process.env.SEED ?? 20270101), numRuns: Number(process.env.RUNS ?? 5000) });
  for (const count of Object.values(reached)) expect(count).toBeGreaterThan(10);
});

/** One run of an agent in the pane, and how we first hear of it. */
const agentRun = fc.record({
  agent: is('claude', 'codex'),
  givesIds: fc.boolean(),
  firstSeen: is('at its hook', 'at its launch', 'running'),
  steps: fc.array(
    is('start', 'prompt', 'prompt', 'activity', 'screen-ready', 'result', 'child', 'nested', 'end of the run before'),
    { minLength: 3, maxLength: 14 },
  ),
});

test('whichever process reports: children change nothing, and each conversation or id-less run gets at most one call', () => {
  const reached = { children: 0, lateEnds: 0, baselinedPrompts: 0, idlessCalls: 0, launchesThatHadHooks: 0 };

  const property = fc.property(fc.array(agentRun, { minLength: 1, maxLength: 5 }), (runs) => {
    const scenario = new Scenario();
    for (const [index, { agent, givesIds, firstSeen, steps }] of runs.entries()) {
      const pid = 10 * (index + 1);
      /** Counts this run's starts. The first names the conversation that the run was launched with. */
      let starts = 0;
      let callsBefore = scenario.calls;
      const nativeId = () => (givesIds ? `native ${pid}.${Math.max(starts, 1)}` : undefined);
      const report = (signal: HookSignal, from = pid, more: Partial<Sighting> = {}, id = nativeId()) => {
        const at = ++scenario.world.clock;
        const sender = { pid: from, started: '', provisional: false, cwd: '', id };
        const facts = { descends: false, inForeground: true, ...more };
        scenario.report({ agent, at, signal, sender, id: id ?? `run ${from} at ${at}`, ...facts });
      };

      const wrapper = { pid: pid - 1, started: '', provisional: true, cwd: '' };
      const launch = { agent, id: `process ${pid}`, at: ++scenario.world.clock, prompt: undefined };
      if (firstSeen === 'running') scenario.apply(identifyRunning(scenario.naming, agent, launch.id), wrapper);
      if (firstSeen === 'at its launch')
        identifyLaunch(scenario.naming, launch).forEach((e) => scenario.apply(e, wrapper));

      for (const kind of steps) {
        const before = { naming: scenario.naming, agentProcess: scenario.agentProcess };
        const hasReported = scenario.agentProcess?.pid === pid;
        const own = { descends: scenario.agentProcess?.pid === wrapper.pid };
        const changesNothing = () =>
          expect({ naming: scenario.naming, agentProcess: scenario.agentProcess }).toEqual(before);

        if (kind === 'child' || (kind === 'nested' && hasReported)) {
          const facts = kind === 'child' ? { child: true } : { descends: true };
          for (const signal of [{ type: 'start', origin: 'new' }, { type: 'prompt', text: 'inner' }, { type: 'end' }]) {
            report(signal as HookSignal, pid + 1, facts, givesIds ? 'inner' : undefined);
          }
          changesNothing();
          reached.children++;
        } else if (kind === 'end of the run before' && hasReported) {
          report({ type: 'end' }, pid - 10);
          changesNothing();
          reached.lateEnds++;
        } else if (kind === 'start' && (givesIds || !hasReported)) {
          if (hasReported) starts = Math.max(starts, 1);
          if (++starts > 1) callsBefore = scenario.calls;
          report({ type: 'start', origin: 'new' }, pid, own);
        } else if (kind === 'prompt') {
          report({ type: 'prompt', text: `task of ${pid}` }, pid, own);
        } else if (kind === 'activity') {
          report({ type: 'activity' }, pid, own);
        } else if (kind === 'screen-ready') {
          scenario.apply({ type: 'screen-ready' });
        } else if (kind === 'result') {
          scenario.result(`title of ${pid}`);
        }

        const calls = scenario.calls - callsBefore;
        expect(calls).toBeLessThanOrEqual(1);
        if (scenario.title) expect(scenario.title).toMatch(new RegExp(`of ${pid}$`));
        if (kind !== 'prompt') continue;
        expect(scenario.agentProcess?.pid).toBe(pid);
        const isBaselined = givesIds ? starts === 0 && firstSeen !== 'at its launch' : firstSeen === 'running';
        expect(calls).toBe(isBaselined ? 0 : 1);
        if (isBaselined) reached.baselinedPrompts++;
        else if (!givesIds) reached.idlessCalls++;
        else if (firstSeen === 'at its launch' && starts === 0) reached.launchesThatHadHooks++;
      }
      scenario.apply({ type: 'exit' });
    }
  });

  fc.assert(property, { seed: Number(process.env.SEED ?? 20270101), numRuns: Number(process.env.RUNS ?? 2000) });
  for (const count of Object.values(reached)) expect(count).toBeGreaterThan(10);
});
