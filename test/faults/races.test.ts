import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createScene } from '../helpers/scene.ts';
import { until } from '../helpers/wait.ts';
import {
  launchAgents,
  LIMIT,
  newTask,
  seeded,
  settledTabs,
  size,
  ticketCalls,
  ticketProvider,
  windowNames,
} from './support.ts';

const PANES = 2;
const ROUNDS = size(20, 1000) / PANES;

/** A hook of the user's that blocks is what lets another client in between two commands. */
const config = `set-hook -g after-set-option 'run-shell true'`;

test('no rename that races an automatic title is lost', { timeout: LIMIT }, async () => {
  const { sandbox, tmux } = await createScene({ settings: ticketProvider(), config });
  const agents = await launchAgents(tmux, PANES);
  const moments = seeded(ROUNDS * PANES, 120);
  const overwritten = new Set<string>();
  for (let round = 0; round < ROUNDS; round++) {
    await Promise.all(
      agents.map(async (agent, index) => {
        const ticket = round * PANES + index;
        await tmux.run('set', '-wu', '-t', agent.pane, 'automatic-rename');
        const traffic = agent.run(newTask(agent, ticket));
        await delay(moments[ticket]);
        const before = await tmux.run(
          'display',
          '-p',
          '-t',
          agent.pane,
          '#W',
          ';',
          'rename-window',
          '-t',
          agent.pane,
          `mine ${round}`,
        );
        overwritten.add(before.endsWith(`JOB-${ticket}`) ? before.split(' ')[0]! : 'nothing yet');
        await traffic;
        await until('the title', async () => (await tmux.title(agent.pane)) === `Solved JOB-${ticket}`);
      }),
    );
    await settledTabs(sandbox);
    expect(await windowNames(tmux)).toMatchObject(
      Object.fromEntries(agents.map(({ pane }) => [pane, `mine ${round}`])),
    );
  }
  console.log('renames came after:', [...overwritten].join(', '));
});

test.each(['tmux', 'alera-titles'])('no rename by %s that races regenerate is lost', { timeout: LIMIT }, async (by) => {
  const { sandbox, tmux } = await createScene({ settings: ticketProvider('sleep 0.02;'), config });
  const [agent] = await launchAgents(tmux, 1);
  const { pane } = agent!;
  await agent!.run(newTask(agent!, 1));
  const client = await sandbox.client();
  const overwritten = new Set<string>();
  for (const [round, moment] of seeded(ROUNDS * PANES, 70).entries()) {
    const [tab] = await settledTabs(sandbox);
    const calls = ticketCalls(sandbox).length;
    const regenerating = client.generate(tab!).catch(() => undefined);
    // A name from before the job is one that regenerate may replace.
    await until('the job to start', () => ticketCalls(sandbox).length > calls);
    await delay(moment);
    overwritten.add((await tmux.windowName(pane)).split(' ')[0]!);
    if (by === 'tmux') await tmux.run('rename-window', '-t', pane, `mine ${round}`);
    else await client.request('aiText.agentTitle.rename', { tabId: tab!.tabId, title: `mine ${round}` });
    await regenerating;
    expect(await tmux.windowName(pane)).toBe(`mine ${round}`);
  }
  console.log('renames came after:', [...overwritten].join(', '));
});
