import { expect, test } from 'vitest';
import { openTmux } from './open.ts';

test('a title names a background window at once, busy or silent, and goes without a trace', async () => {
  const { tmux, show } = await openTmux();
  const silent = await tmux.newWindow();
  const busy = await tmux.newWindow('while :; do echo x; sleep 0.01; done');
  for (const pane of [silent, busy]) {
    for (const title of ['First', 'Second', '0', 'a|b, c}', '修复登录 🙂']) {
      await show(pane, title);
      expect(await tmux.format(pane, '#{window_name}/#{@alera_title}/#T')).toBe(`${title}/${title}/${title}`);
    }
  }
  await expect.poll(() => tmux.format(silent, '#{@alera_fits}')).not.toBe('');
  await show(silent, null);
  expect(await tmux.format(silent, '#{window_name}/#{==:#T,#{host}}')).toBe('sh/1');
  await expect.poll(() => tmux.run('show', '-w', '-t', silent, ';', 'show', '-p', '-t', silent)).toBe('');
});

test('the active agent names the window; a shell beside it does not take the name away', async () => {
  const { tmux, show } = await openTmux();
  const [second, shell] = [await tmux.split('%0'), await tmux.split('%0')];
  await show('%0', 'One');
  await show(second, 'Two');
  expect(await tmux.windowName('%0')).toBe('One');
  await tmux.run('select-pane', '-t', second);
  await expect.poll(() => tmux.windowName('%0')).toBe('Two');
  await tmux.run('select-pane', '-t', shell);
  await expect.poll(() => tmux.windowName('%0')).toBe('One');
  await tmux.run('kill-pane', '-t', '%0');
  await expect.poll(() => tmux.windowName(shell)).toBe('Two');
  await tmux.run('kill-pane', '-t', second);
  await expect.poll(() => tmux.windowName(shell)).toBe('sh');
});

test.each(['', 'set -gw automatic-rename off'])('a title travels with its pane (%s)', async (config) => {
  const { tmux, show } = await openTmux(config);
  const other = await tmux.newWindow();
  const moving = await tmux.split('%0');
  await show(moving, 'Moving');
  await tmux.run('break-pane', '-d', '-s', moving);
  await expect.poll(() => tmux.windowName(moving)).toBe('Moving');
  await expect.poll(() => tmux.windowName('%0')).toBe('sh');
  await tmux.run('join-pane', '-d', '-s', moving, '-t', other);
  await expect.poll(() => tmux.windowName(other)).toBe('Moving');
  await tmux.run('swap-pane', '-d', '-s', moving, '-t', '%0');
  await expect.poll(() => tmux.windowName(moving)).toBe('Moving');
  await expect.poll(() => tmux.windowName(other)).toBe('sh');
});

test('a name that the user chose stays, before or after ours, until reset', async () => {
  const { tmux, server, show } = await openTmux();
  const named = await tmux.newWindow('-n', 'mine');
  await show(named, 'Ours');
  await show('%0', 'Ours');
  await tmux.run('rename-window', '-t', '%0', 'mine');
  for (const pane of [named, '%0']) {
    await show(pane, 'Newer');
    expect(await tmux.format(pane, '#{window_name}/#{@alera_title}')).toBe('mine/Newer');
    await show(pane, null);
    expect(await tmux.windowName(pane)).toBe('mine');
    await show(pane, 'Again');
    await server.resetWindow(pane);
    expect(await tmux.windowName(pane)).toBe('Again');
  }
});

test.each(['mine', 'a\\b $HOME', '', '-x #{pane_id}, y}'])('a taken window gets the name %j back', async (name) => {
  const { tmux, server, show } = await openTmux();
  await tmux.run('rename-window', '-t', '%0', '--', name.replace('#', '##'));
  const stored = await tmux.windowName('%0');
  await server.noteWindowName('%0');
  await show('%0', 'Ours');
  await server.takeWindow('%0');
  expect(await tmux.windowName('%0')).toBe('Ours');
  await show('%0', null);
  expect(await tmux.format('%0', '#{window_name}/#{automatic-rename}')).toBe(`${stored}/0`);
});

test.each(['other', 'mine'])('a rename to %j while a job runs keeps the window', async (name) => {
  const { tmux, server, show } = await openTmux();
  await tmux.run('rename-window', '-t', '%0', 'mine');
  await server.noteWindowName('%0');
  await tmux.run('rename-window', '-t', '%0', name);
  await show('%0', 'Ours');
  await server.takeWindow('%0');
  expect(await tmux.windowName('%0')).toBe(name);
});

test('with automatic-rename off everywhere, unnamed windows get titles and are frozen again afterwards', async () => {
  const { tmux, show } = await openTmux('set -gw automatic-rename off');
  const named = await tmux.newWindow('-n', 'mine');
  const before = await tmux.windowName('%0');
  await show('%0', 'Ours');
  await show(named, 'Ours');
  expect([await tmux.windowName('%0'), await tmux.windowName(named)]).toEqual(['Ours', 'mine']);
  await show('%0', null);
  expect(await tmux.windowName('%0')).toBe(before);
  expect(await tmux.run('show', '-w', '-t', '%0')).toBe('');
});

test("the user's format still names other windows, also after a reload and a second set-up", async () => {
  const { tmux, server, show } = await openTmux(`set -gw automatic-rename-format '<#{pane_id},$x>'`);
  await server.prepare();
  await show('%0', 'Ours');
  await show('%0', null);
  expect(await tmux.windowName('%0')).toMatch(/^<%0,\\*\$x>$/);
  await tmux.run('set', '-gw', 'automatic-rename-format', 'reloaded');
  await show('%0', 'Again');
  expect(await tmux.windowName('%0')).toBe('Again');
  await show('%0', null);
  expect(await tmux.windowName('%0')).toBe('reloaded');
});

test("the pane's own title is written once, unless it is held", async () => {
  const { tmux, show } = await openTmux();
  const alert = async (text: string) => {
    await tmux.type('%0', `printf '\\033]2;alert\\007%s\\n' ${text}-$((1+1))`);
    await expect.poll(() => tmux.screen('%0')).toContain(`${text}-2`);
  };
  await show('%0', 'Ours');
  await alert('once');
  await show('%0', 'Ours');
  expect(await tmux.format('%0', '#T')).toBe('alert');
  await show('%0', 'Ours', true);
  await alert('held');
  await expect.poll(() => tmux.format('%0', '#T')).toBe('Ours');
});

test('closed panes and panes of a newer server at the same socket are skipped', async () => {
  const { tmux, server } = await openTmux();
  const view = { title: 'Ours', name: 'Ours', state: null, holdPaneTitle: false };
  await server.show(
    new Map([
      ['%99', view],
      ['%0', view],
    ]),
  );
  expect(await tmux.windowName('%0')).toBe('Ours');
  expect(await server.pane('%99')).toBeUndefined();
  expect(await server.pane('%0; kill-server')).toBeUndefined();
  await tmux.kill();
  await tmux.run('-f', `${tmux.socket}.conf`, 'new-session', '-d');
  tmux.pid = Number(await tmux.format('%0', '#{pid}'));
  await server.show(new Map([['%0', { ...view, title: 'Stray' }]])).catch(() => undefined);
  expect(await tmux.title('%0')).toBe('');
  expect(await server.panes().catch(() => [])).toEqual([]);
  expect(server.isRunning()).toBe(false);
});

test("capture leaves out the shell's history while a program has the alternate screen", async () => {
  const { tmux, server } = await openTmux();
  await tmux.type('%0', "seq -f 'history %g' 100");
  await expect.poll(() => server.capture('%0', 200)).toContain('history 1\n');
  await tmux.type('%0', "printf '\\033[?1049h\\033[2Jin%s\\n' side; cat");
  await expect.poll(() => server.capture('%0', 200)).toContain('inside');
  expect(await server.capture('%0', 200)).not.toContain('history');
});

test('layout changes, a config reload and the end of the server are heard without polling', async () => {
  const { tmux, server, show } = await openTmux();
  const [killed, inKilledWindow, exiting] = [await tmux.split('%0'), await tmux.newWindow(), await tmux.split('%0')];
  let heard: number | 'ended' | undefined;
  const stop = server.watchLayout!(async () => {
    const panes = await server.panes().catch(() => []);
    heard = server.isRunning() ? panes.length : 'ended';
  });
  await expect.poll(() => heard).toBe(4);
  await tmux.run('kill-pane', '-t', killed);
  await expect.poll(() => heard).toBe(3);
  await tmux.run('kill-window', '-t', inKilledWindow);
  await expect.poll(() => heard).toBe(2);
  await tmux.type(exiting, 'exit');
  await expect.poll(() => heard).toBe(1);

  await show('%0', 'Ours');
  await tmux.run('set', '-gw', 'automatic-rename-format', 'reloaded');
  await expect.poll(() => tmux.run('show', '-gv', '@alera_format')).toBe('reloaded');
  await expect.poll(() => tmux.windowName('%0')).toBe('Ours');
  await tmux.run('kill-server');
  await expect.poll(() => heard).toBe('ended');
  stop();
});
