import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createSandbox } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';
import { createHistoryScene } from '../history/scene.ts';
import { openUi, standInWatcher, viewer } from './scene.ts';

test('a search with no open match goes on into the past; Enter resumes, and the next time it jumps', async () => {
  const { sandbox, tmux, starts, converse, closed } = await createHistoryScene();
  const { session } = await closed('Mend login redirect');
  await closed('Tune the cache');
  const open = await converse('Shrink avatar uploads');
  const client = await tmux.attach();
  const ui = viewer(client.screen, client.keys);
  const inFront = () => tmux.run('list-clients', '-F', '#{window_name}');

  await ui.keys('C-b', 'A');
  await ui.shows('Help');
  await ui.keys('/cache');
  await ui.shows(/History ─.*\n.*❯ claude +Tune the cache/);
  // Enter comes before the watcher has answered this query, while the earlier match is still on screen.
  await ui.keys('C-u', 'login', 'Enter');
  await expect.poll(inFront).toBe('Mend login redirect');
  await expect.poll(starts).toEqual([`${sandbox.project}||--resume ${session}`]);
  await ui.lacks('┌');

  await ui.keys('C-b', 'A');
  await ui.shows('Help');
  await ui.keys('h');
  await ui.shows(/Shrink avatar uploads +open[^]*Tune the cache +project/);
  await ui.keys('avatar', 'Enter');
  await expect.poll(() => tmux.run('list-clients', '-F', '#{pane_id}')).toBe(open.pane);
  expect(starts()).toHaveLength(1);
});

test('a conversation that cannot be resumed says why, and the TUI stays', async () => {
  const { sandbox, tmux, closed } = await createHistoryScene();
  const cwd = join(sandbox.home, 'worktree');
  mkdirSync(cwd);
  await closed('Mend login redirect', { cwd });
  rmSync(cwd, { recursive: true });
  const ui = await openUi(tmux);
  await ui.keys('h');
  await ui.shows('Mend login redirect');
  await ui.click('Mend login redirect');
  await ui.shows(/Cannot resume: .*worktree/);
  await ui.keys('Escape');
  await ui.shows('No agents yet');
});

test('5,000 past conversations scroll', async () => {
  const sandbox = createSandbox();
  const entry = {
    agent: 'codex',
    project: 'shop',
    branch: 'main',
    lastActiveAt: Date.now() - 2 * 86_400_000,
    tabId: null,
  };
  const past = Array.from({ length: 5000 }, (_, n) => ({ ...entry, id: `id${n}`, title: `Old task ${n}` }));
  standInWatcher(sandbox, [], { past });
  const ui = await openUi(await Tmux.start(sandbox), { columns: 50, rows: 20 });
  await ui.keys('h');
  await ui.shows('1/5000');
  await ui.wheel(40);
  await ui.shows(/41\/5000\n History ─[^]*❯ Old task 40 +2d[^]*codex · shop · main/);
});
