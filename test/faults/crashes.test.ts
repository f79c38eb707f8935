import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { processes } from '../../src/system/processes.ts';
import { createScene } from '../helpers/scene.ts';
import {
  launchAgents,
  LIMIT,
  newTask,
  seeded,
  settledTabs,
  size,
  ticketCalls,
  ticketProvider,
  watcherPids,
  windowNames,
} from './support.ts';

test('kill -9 at random moments under traffic loses nothing and repeats nothing', { timeout: LIMIT }, async () => {
  const { sandbox, tmux } = await createScene({ settings: ticketProvider('touch litter; sleep 0.02;') });
  const agents = await launchAgents(tmux, 4);
  const outcomes = new Set<string>();
  let ticket = 0;

  const moments = seeded(size(10, 200), 200);
  for (const [round, moment] of moments.entries()) {
    const watcher = (await sandbox.watcherPid())!;
    const tickets = agents.map(() => ++ticket);
    const traffic = Promise.all(agents.map((agent, index) => agent.run(newTask(agent, tickets[index]!))));
    // The last two rounds pin down both outcomes, however fast this machine is.
    if (round === moments.length - 1) await traffic.then(() => settledTabs(sandbox));
    else if (round === moments.length - 2)
      await expect
        .poll(() => ticketCalls(sandbox).at(-1)?.ticket, { interval: 1 })
        .toBeOneOf(tickets.map((n) => `JOB-${n}`));
    else await delay(moment);
    process.kill(watcher, 'SIGKILL');
    await traffic;
    const atDeath = await windowNames(tmux);
    await sandbox.watch();

    const tabs = await settledTabs(sandbox);
    for (const [index, { pane }] of agents.entries()) {
      const { title, source, status } = tabs.find((tab) => tab.pane === pane)!;
      const solved = `Solved JOB-${tickets[index]}`;
      const interrupted = status === 'failed' && atDeath[pane] !== solved;
      const expected = interrupted ? [`Fix JOB-${tickets[index]}`, 'draft', 'failed'] : [solved, 'generated', 'idle'];
      expect([title, source, status], `round ${round}`).toEqual(expected);
      await expect.poll(() => tmux.windowName(pane)).toBe(title);
      outcomes.add(status);
    }
  }

  const calls = ticketCalls(sandbox).filter((call) => call.ticket);
  expect(new Set(calls.map((call) => call.ticket)).size).toBe(calls.length);
  expect(outcomes).toEqual(new Set(['idle', 'failed']));
  await expect.poll(() => calls.filter(({ pid }) => processes.environment(pid)?.HOME === sandbox.home)).toEqual([]);
  await expect.poll(() => readdirSync(sandbox.state.work)).toEqual([]);
  expect(sandbox.log()).not.toContain('set aside');
});

test.each(['no watcher', 'a stale socket and lock'])(
  '20 hooks at once with %s give one watcher and 20 titles',
  { timeout: LIMIT },
  async (state) => {
    const { sandbox, tmux } = await createScene({ settings: ticketProvider() });
    const agents = await launchAgents(tmux, 20);
    for (let round = 0; round < size(1, 10); round++) {
      if (state === 'no watcher') {
        process.kill((await sandbox.watcherPid())!, 'SIGTERM');
      } else {
        await sandbox.killWatcher();
        mkdirSync(`${sandbox.state.socket}.lock`, { recursive: true });
      }
      await expect.poll(() => watcherPids(sandbox)).toEqual([]);
      await Promise.all(agents.map((agent, index) => agent.run(newTask(agent, round * 100 + index))));
      const expected = Object.fromEntries(agents.map(({ pane }, index) => [pane, `Solved JOB-${round * 100 + index}`]));
      await expect.poll(() => windowNames(tmux), { timeout: 60_000 }).toMatchObject(expected);
      await expect.poll(() => watcherPids(sandbox)).toHaveLength(1);
      await expect.poll(() => Number(readFileSync(sandbox.state.pid, 'utf8'))).toBe(watcherPids(sandbox)[0]);
      expect(ticketCalls(sandbox)).toHaveLength(20 * (round + 1));
    }
  },
);
