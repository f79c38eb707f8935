import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createScene } from '../helpers/scene.ts';
import { idleNodeMiB, residentMiB } from '../helpers/usage.ts';
import {
  deliver,
  launchAgents,
  LIMIT,
  newTask,
  settledTabs,
  size,
  SOAK,
  ticketCalls,
  ticketProvider,
  windowNames,
} from './support.ts';

async function expectMemoryWithin(pid: number, timesIdleNode: number) {
  const floor = await idleNodeMiB();
  await expect.poll(() => residentMiB(pid) / floor, { timeout: 60_000, interval: 500 }).toBeLessThan(timesIdleNode);
  console.log(`watcher: ${residentMiB(pid).toFixed(1)} MiB; idle Node: ${floor.toFixed(1)} MiB`);
}

test("a burst of events keeps each pane's order", { timeout: LIMIT }, async () => {
  const { sandbox, tmux } = await createScene({ settings: { provider: 'builtin' } });
  const agents = await launchAgents(tmux, size(10, 100));
  const tasks = size(8, 25);
  const scripts = agents.map((agent, index) =>
    Array.from({ length: tasks }, (_, task) => {
      const opening = newTask(agent, index * 100 + task);
      const later = [agent.payload('UserPromptSubmit', { prompt: 'Fix the later prompt' }), agent.payload('Stop')];
      return opening + later.map((payload) => agent.hookLine(payload)).join('');
    }).join(''),
  );
  await Promise.all(agents.map((agent, index) => agent.run(scripts[index]!, LIMIT)));

  await expect.poll(() => sandbox.inboxFiles().length, { timeout: LIMIT, interval: 200 }).toBe(0);

  // Any two events of a pane out of order would cost a title, title the later prompt, or leave the state wrong.
  const tabs = await settledTabs(sandbox);
  expect(new Set(tabs.map(({ state }) => state))).toEqual(new Set(['idle']));
  const last = Object.fromEntries(agents.map(({ pane }, index) => [pane, `Fix JOB-${index * 100 + tasks - 1}`]));
  await expect.poll(() => windowNames(tmux)).toMatchObject(last);
  const stored = readFileSync(sandbox.state.titles, 'utf8');
  const tickets = agents.flatMap((_, index) => Array.from({ length: tasks }, (__, task) => index * 100 + task));
  const lost = tickets.filter((ticket) => !stored.includes(`JOB-${ticket}"`));
  expect(lost, sandbox.log()).toEqual([]);
  expect(stored).not.toContain('later');
  if (SOAK) await expectMemoryWithin((await sandbox.watcherPid())!, 1.6);
});

test('activity does not touch the store', async () => {
  const { sandbox, titledAgent, tab } = await createScene();
  const agent = await titledAgent('Some title');
  const files = [
    sandbox.state.titles,
    ...readdirSync(sandbox.state.panes).map((name) => join(sandbox.state.panes, name)),
  ];
  const stamps = () => files.map((file) => statSync(file, { bigint: true }).ctimeNs);
  const before = stamps();
  await agent.prompt('Now add a regression test');
  await agent.event('PreToolUse', { tool_name: 'Read', tool_input: { file_path: '/a/b.ts' } });
  await agent.event('Stop', { last_assistant_message: 'Finished' });
  expect(await tab(agent.pane)).toMatchObject({ activity: 'Finished' });
  expect(stamps()).toEqual(before);
});

test(
  "with a slow provider all drafts show at once, calls queue, and the user's request goes first",
  { timeout: LIMIT },
  async () => {
    const { sandbox, tmux, tab } = await createScene({
      settings: ticketProvider('while [ -e ~/hold ]; do sleep 0.05; done;'),
    });
    const [asked, ...agents] = await launchAgents(tmux, size(13, 51));
    await asked!.run(newTask(asked!, 999));
    await settledTabs(sandbox);
    const hold = sandbox.write('hold', '');
    await Promise.all(agents.map((agent, index) => agent.run(newTask(agent, index))));
    const named = (word: string) => Object.fromEntries(agents.map(({ pane }, index) => [pane, `${word} JOB-${index}`]));
    await expect.poll(() => windowNames(tmux)).toMatchObject(named('Fix'));
    await expect.poll(() => ticketCalls(sandbox)).toHaveLength(1 + 3);

    const regenerating = (await sandbox.client()).generate((await tab(asked!.pane))!);
    await expect.poll(() => ticketCalls(sandbox).slice(4)).toMatchObject([{ ticket: 'JOB-999' }]);
    rmSync(hold);
    await regenerating;
    await expect.poll(() => windowNames(tmux), { timeout: 60_000 }).toMatchObject(named('Solved'));
    expect(ticketCalls(sandbox)).toHaveLength(agents.length + 2);
  },
);

test('a week of heavy use leaves inbox, log, store and memory bounded', { timeout: LIMIT }, async () => {
  const { sandbox, tmux } = await createScene({ settings: { provider: 'builtin' } });
  const prompt = (ticket: number) => `Fix JOB-${ticket}\n${'and here is a long pasted log line\n'.repeat(200)}`;
  let ticket = 0;
  for (let day = 0; day < size(2, 7); day++) {
    const agents = await launchAgents(tmux, size(3, 20));
    for (const agent of agents) await agent.start();
    for (let task = 0; task < size(20, 100); task++) {
      for (const agent of agents) {
        agent.session = `session-${++ticket}`;
        deliver(agent, agent.payload('SessionStart', { source: 'clear' }));
        deliver(agent, agent.payload('UserPromptSubmit', { prompt: prompt(ticket) }));
        for (let tool = 0; tool < 5; tool++) deliver(agent, agent.payload('PostToolUse', { tool_name: `Tool${tool}` }));
        deliver(agent, ticket % 2 ? '' : '{"cut');
      }
      await settledTabs(sandbox);
    }
    const paneFiles = readdirSync(sandbox.state.panes).map((name) => statSync(join(sandbox.state.panes, name)).size);
    expect(Math.max(...paneFiles)).toBeLessThan(17 * 5000);
    for (const { pane } of agents) await tmux.run('kill-pane', '-t', pane);
    await expect.poll(() => readdirSync(sandbox.state.panes)).toEqual([]);
  }
  expect(sandbox.inboxFiles()).toEqual([]);
  expect(readFileSync(sandbox.state.titles, 'utf8').split('\n').length).toBeLessThan(10_003);
  const logs = readdirSync(sandbox.state.folder).filter((name) => name.includes('log'));
  expect(logs.reduce((sum, name) => sum + statSync(join(sandbox.state.folder, name)).size, 0)).toBeLessThan(520 * 1024);
  // The week has filled the history, so the target for 5,000 entries counts.
  if (SOAK) await expectMemoryWithin((await sandbox.watcherPid())!, 2.25);
});
