import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createScene } from '../helpers/scene.ts';
import type { Tmux } from '../helpers/tmux.ts';
import { until } from '../helpers/wait.ts';
import { RaceFinder } from './race-finder.ts';
import {
  launchAgents,
  LIMIT,
  newTask,
  settledTabs,
  size,
  ticketCalls,
  ticketProvider,
  windowNames,
} from './support.ts';

const RENAMES = size(20, 1000);
/** A race counts as hit once the renames have crossed the watcher's write this often. */
const CROSSINGS = 4;
/** A test goes on for up to this many more rounds while its race has not been hit. */
const SPARE_ROUNDS = 60;

/** While a hook of the user's blocks, tmux serves other clients. That lets a rename in between two of our commands. */
const config = `set-hook -g after-set-option 'run-shell true'`;

/** Renames a window as a user does, and returns the name that it had at that very moment. */
function renameWindow(tmux: Tmux, pane: string, name: string) {
  return tmux.run('display', '-p', '-t', pane, '#W', ';', 'rename-window', '-t', pane, name);
}

function* rounds(least: number, wasHit: () => boolean) {
  for (let round = 0; round < least || (!wasHit() && round < least + SPARE_ROUNDS); round++) yield round;
}

test('no rename that races an automatic title is lost', { timeout: LIMIT }, async () => {
  const { sandbox, tmux } = await createScene({ settings: ticketProvider(), config });
  // One pane's renames aim at the moment when the draft is written, and the other's at the provider's title.
  const [atDraft, atTitle] = [new RaceFinder(), new RaceFinder()];
  const agents = await launchAgents(tmux, 2);
  const replaced = new Set<string>();
  const crossings = () => Math.min(atDraft.crossings, atTitle.crossings);

  for (const round of rounds(RENAMES / 2, () => crossings() >= CROSSINGS && replaced.size === 3)) {
    await Promise.all(
      agents.map(async (agent, index) => {
        const ticket = round * 2 + index;
        const finder = index === 0 ? atDraft : atTitle;
        await tmux.run('set', '-wu', '-t', agent.pane, 'automatic-rename');
        const before = await finder.race(
          () => agent.run(newTask(agent, ticket)),
          () => renameWindow(tmux, agent.pane, `mine ${round}`),
        );
        const shown = { [`Fix JOB-${ticket}`]: 'draft', [`Solved JOB-${ticket}`]: 'title' }[before] ?? 'nothing yet';
        replaced.add(shown);
        finder.record(finder === atDraft ? shown === 'nothing yet' : shown !== 'title');
        await until('the title', async () => (await tmux.title(agent.pane)) === `Solved JOB-${ticket}`);
      }),
    );
    await settledTabs(sandbox);
    expect(await windowNames(tmux)).toMatchObject(
      Object.fromEntries(agents.map(({ pane }) => [pane, `mine ${round}`])),
    );
  }
  expect(replaced).toEqual(new Set(['nothing yet', 'draft', 'title']));
  expect(crossings()).toBeGreaterThanOrEqual(CROSSINGS);
});

test.each(['tmux', 'alera-titles'])('no rename by %s that races regenerate is lost', { timeout: LIMIT }, async (by) => {
  const settings = ticketProvider('until [ -e ~/answer-now ]; do sleep 0.005; done;');
  const { sandbox, tmux } = await createScene({ settings, config });
  const letProviderAnswer = () => sandbox.write('answer-now', '');
  const gate = letProviderAnswer();
  const [agent] = await launchAgents(tmux, 1);
  const { pane } = agent!;
  await agent!.run(newTask(agent!, 1));
  await until('the first title', async () => (await tmux.title(pane)) === 'Solved JOB-1');
  const [{ tabId }] = await settledTabs(sandbox);
  const client = await sandbox.client();
  const rename = (title: string) =>
    by === 'tmux' ? renameWindow(tmux, pane, title) : client.request('aiText.agentTitle.rename', { tabId, title });
  await rename('mine at first');
  const finder = new RaceFinder();

  for (const round of rounds(RENAMES, () => finder.crossings >= CROSSINGS)) {
    const [tab] = await settledTabs(sandbox);
    const calls = ticketCalls(sandbox).length;
    rmSync(gate);
    const succeeded = client.generate(tab!).then(
      () => true,
      () => false,
    );
    // Regenerate may replace a name that was given before its job began, so the rename waits for the job.
    await until('the job to start', () => ticketCalls(sandbox).length > calls);
    const before = await finder.race(letProviderAnswer, () => rename(`mine ${round}`));
    const jobSucceeded = await succeeded;
    // An early rename by tmux finds the previous name still there. An early one by alera-titles cancels the job.
    finder.record(by === 'tmux' ? before !== 'Solved JOB-1' : !jobSucceeded);
    expect(await tmux.windowName(pane)).toBe(`mine ${round}`);
  }
  expect(finder.crossings).toBeGreaterThanOrEqual(CROSSINGS);
});
