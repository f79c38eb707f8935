import { setTimeout as delay } from 'node:timers/promises';
import { plural } from '../src/ui/text.ts';
import { idleNodeMiB, residentMiB } from '../test/helpers/usage.ts';
import { until } from '../test/helpers/wait.ts';
import { cpuTime, wakeUps } from './cpu.ts';
import type { Row } from './measure.ts';
import type { Rig } from './rig.ts';

export const IDLE_MS = 30_000;

export async function* idle(rig: Rig, agents: number): AsyncGenerator<Row> {
  const pid = (await rig.sandbox.watcherPid())!;
  // Run alone, this part would find the measured pane with no agent yet.
  const session = await rig.begin(rig.busy);
  await rig.hook(rig.busy, { ...session, hook_event_name: 'UserPromptSubmit', prompt: 'Fix the login loop' });
  await delay(IDLE_MS);
  const floor = await idleNodeMiB();
  const limit = floor * (agents > 50 ? 2.25 : 1.6);
  yield {
    what: `Watcher memory after 30 s idle: ${plural(agents, 'agent')}`,
    unit: 'MiB',
    ours: residentMiB(pid),
    floor,
    limit,
  };
  if (process.platform !== 'linux') return;

  const before = cpuTime(pid);
  await delay(IDLE_MS);
  const ours = ((cpuTime(pid) - before) / IDLE_MS) * 100;
  yield {
    what: `Idle CPU, children included: ${plural(agents, 'agent')}`,
    unit: '%',
    ours,
    floor: 0,
    limit: agents > 50 ? undefined : 0.15,
  };
}

export async function* idleWithNoAgent(rig: Rig): AsyncGenerator<Row> {
  if (process.platform !== 'linux') return;
  const pid = (await rig.sandbox.watcherPid())!;
  await rig.tmux.run('kill-pane', '-t', rig.busy.id);
  await until('no agent', async () => (await rig.sandbox.tabs()).length === 0);
  // For half a minute after the last agent, the history waits to see whether a shutdown has ended it.
  await delay(IDLE_MS + 10_000);
  const before = wakeUps(pid);
  await delay(IDLE_MS);
  yield {
    what: 'Wake-ups in 30 s with no agent',
    unit: '',
    ours: wakeUps(pid) - before,
    floor: 0,
    limit: 0,
  };
}
