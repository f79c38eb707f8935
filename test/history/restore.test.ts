import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { CLI } from '../helpers/sandbox.ts';
import { Tmux } from '../helpers/tmux.ts';
import { startWezterm } from '../helpers/wezterm.ts';
import { createHistoryScene } from './scene.ts';

const windowsOf = async (tmux: Tmux) =>
  (await tmux.run('list-windows', '-a', '-F', '#{session_name}: #{@alera_title}')).split('\n').sort();

test.each(['lives on', 'is killed first'])(
  'restore brings back what was open, not what was closed, once, when the watcher %s',
  async (watcher) => {
    const { sandbox, tmux, provider, starts, converse, closed } = await createHistoryScene();
    const worktree = join(sandbox.home, 'worktree');
    mkdirSync(worktree);
    const other = await tmux.run('new-session', '-d', '-s', 'side job', '-P', '-F', '#{pane_id}');
    const open = [await converse('Mend first bug'), await converse('Mend second bug')];
    open.push(await converse('Mend third bug', { pane: other }));
    await tmux.cli(other, 'rename', 'My own name');
    await converse('Mend deleted worktree', { cwd: worktree });
    await (await converse('Mend exited agent')).event('SessionEnd', { reason: 'prompt_input_exit' });
    await closed('Mend closed window');
    if (watcher !== 'lives on') await sandbox.killWatcher();
    await tmux.kill();
    rmSync(worktree, { recursive: true });

    const again = await Tmux.start(sandbox);
    expect(await again.cli('%0', 'restore')).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(/My own name/),
      stderr: expect.stringMatching(/--yes/),
    });
    expect(starts()).toEqual([]);
    for (const _ of ['once', 'twice']) {
      const { exitCode, stderr } = await again.cli('%0', 'restore', '--yes');
      expect(stderr).toBe(`Not resumed: Mend deleted worktree: its folder ${worktree} no longer exists`);
      expect(exitCode).toBe(1);
      expect(starts().sort()).toEqual(open.map(({ session }) => `${sandbox.project}||--resume ${session}`).sort());
    }
    const titles = ['side job: My own name', 'work: ', 'work: Mend first bug', 'work: Mend second bug'];
    expect(await windowsOf(again)).toEqual(titles);
    expect(provider.calls()).toHaveLength(6);
    expect(sandbox.log()).toBe('');
  },
);

test('what was left unrestored is not offered again after later work has ended', async () => {
  const { sandbox, tmux, converse } = await createHistoryScene();
  await converse('Mend first bug');
  await tmux.kill();
  const second = await Tmux.start(sandbox);
  await converse('Mend second bug', { on: second, pane: '%0' });
  await second.kill();
  const { stdout } = await sandbox.cli(['restore']);
  expect(stdout.match(/Mend.*/g)).toEqual(['Mend second bug']);
});

test('in a restored layout each conversation labels its own pane and returns to it, if that is at its prompt', async () => {
  const { sandbox, tmux, starts, converse } = await createHistoryScene();
  const titles = ['Mend first bug', 'Mend second bug', 'Mend third bug'];
  for (const title of titles) await converse(title);
  await sandbox.killWatcher();
  await tmux.kill();

  // This is what tmux-resurrect does: it sets an option, makes the windows and selects their layouts.
  const again = await Tmux.start(sandbox, { config: 'set -g @resurrect-restore-script-path /restore.sh' });
  await sandbox.watch(again.env());
  const panes = [await again.newWindow(), await again.newWindow(), await again.newWindow()];
  await again.run('select-layout', '-t', panes[2]!, 'tiled');
  await expect.poll(() => Promise.all(panes.map((pane) => again.windowName(pane)))).toEqual(titles);
  expect(await sandbox.tabs()).toEqual([]);

  const [halfTyped, busy, own] = panes as [string, string, string];
  await again.keys(halfTyped, '-l', 'echo half a line ');
  await again.type(busy, 'cat');
  await again.type(own, `${process.execPath} ${CLI} restore`);
  await expect.poll(() => again.screen(own)).toContain('[Y/n]');
  expect(starts()).toEqual([]);
  await again.keys(own, 'Enter');
  const placed = async () => Object.fromEntries((await sandbox.tabs()).map(({ title, pane }) => [title, pane]));
  await expect.poll(placed).toEqual({ [titles[0]!]: halfTyped, [titles[1]!]: '%4', [titles[2]!]: own });
  await expect.poll(() => again.title(busy)).toBe('');
  expect(await again.screen(busy)).not.toContain('check-shell');
});

test.each([
  ['in its place', 'Mend first bug'],
  ['in its place', 'An earlier title'],
  ['elsewhere', 'Mend first bug'],
])('a conversation that is resumed %s does not leave the restored pane title %j behind', async (place, saved) => {
  const { sandbox, tmux, converse } = await createHistoryScene();
  const { session } = await converse('Mend first bug');
  await sandbox.killWatcher();
  await tmux.kill();

  const again = await Tmux.start(sandbox, { config: 'set -g @resurrect-restore-script-path /restore.sh' });
  const pane = await again.newWindow('-t', place === 'elsewhere' ? ':5' : ':1');
  await again.run('select-pane', '-t', pane, '-T', saved);
  await sandbox.watch(again.env());
  if (place !== 'elsewhere') await expect.poll(() => again.title(pane)).toBe('Mend first bug');
  const agent = await FakeAgent.launch(again, pane);
  await agent.start('resume', session);
  await expect.poll(() => again.format(pane, '#{@alera_title}|#{@alera_state}')).toBe('Mend first bug|idle');
  if (saved === 'An earlier title') {
    // While an agent runs, the title that it was last heard to have comes back first.
    await agent.start('clear');
    await expect.poll(() => again.title(pane)).toBe('');
  }
  await agent.event('SessionEnd', { reason: 'prompt_input_exit' });
  await expect.poll(() => again.format(pane, '#{@alera_title}#{@alera_state}')).toBe('');
  expect(await again.format(pane, '#T')).toBe(await again.format(pane, '#{host}'));
});

test('the places are those that tmux-resurrect saved, also after panes and windows were swapped', async () => {
  const { sandbox, tmux, converse } = await createHistoryScene();
  const first = await converse('Mend first bug');
  const second = await converse('Mend second bug', { pane: await tmux.split(first.pane) });
  const third = await converse('Mend third bug');
  await tmux.run('swap-pane', '-d', '-s', first.pane, '-t', second.pane);
  await tmux.run('swap-window', '-d', '-s', first.pane, '-t', third.pane);
  // Its save script runs this.
  await tmux.run('list-windows', '-a');
  const placeOf = ({ session }: FakeAgent) => {
    const lines = readFileSync(sandbox.state.history, 'utf8').split('\n');
    return /"position":"(.*?)"/.exec(lines.findLast((line) => line.includes(session)) ?? '')?.[1];
  };
  await expect.poll(() => [first, second, third].map(placeOf)).toEqual(['2.1', '2.0', '1.0']);
});

test('a session whose name tmux escapes comes back under that name, once', async () => {
  const { sandbox, tmux, converse } = await createHistoryScene();
  await tmux.run('rename-session', '-t', 'work', 'a $job\\b #1');
  const name = await tmux.format('%0', '#{session_name}');
  await converse('Mend first bug', { pane: '%0' });
  await converse('Mend second bug', { pane: await tmux.newWindow() });
  await tmux.kill();
  const again = await Tmux.start(sandbox);
  expect(await again.cli('%0', 'restore', '--yes')).toMatchObject({ exitCode: 0 });
  expect(await windowsOf(again)).toEqual([`${name}: Mend first bug`, `${name}: Mend second bug`, 'work: ']);
});

test('restore opens tabs in WezTerm', async () => {
  const { sandbox, starts, converse } = await createHistoryScene();
  const start = (name: string) => startWezterm({ env: sandbox.env, folder: join(sandbox.root, name) });
  const first = await start('first');
  const { session } = await converse('Mend first bug', { on: { sandbox, type: first.type }, pane: '0' });
  await first.stop();

  const second = await start('second');
  const restored = await sandbox.cli(['restore', '--yes'], { env: { ...second.variables, WEZTERM_PANE: '0' } });
  expect(restored).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/Resumed: Mend first bug/) });
  expect(starts()).toEqual([`${sandbox.project}||--resume ${session}`]);
  expect(await second.tabTitle('1')).toBe('Mend first bug');
});

test('where tmux ends every detached session, a conversation returns in the current one', async () => {
  const { sandbox, tmux, converse } = await createHistoryScene();
  await converse('Mend first bug', { pane: await tmux.run('new-session', '-d', '-s', 'side', '-P', '-F', '#D') });
  await tmux.kill();

  const again = await Tmux.start(sandbox);
  await again.attach();
  await again.run('set', '-g', 'destroy-unattached', 'on');
  expect(await again.cli('%0', 'restore', '--yes')).toMatchObject({ exitCode: 0, stderr: '' });
  expect(await windowsOf(again)).toEqual(['work: ', 'work: Mend first bug']);
});
