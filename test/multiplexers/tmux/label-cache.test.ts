import { expect, test } from 'vitest';
import { barScene, both } from './bar-scene.ts';

const FRAMES = [...'⠋⠙⠹⠸'];

/** Two agents, the second in the current window. The first has a spinner in its terminal title. */
async function spinnerScene(config = '', columns = 100) {
  const scene = await barScene(config, columns);
  const { tmux, bar, inWindow } = scene;
  const spinner = await inWindow('Login redirect loop', '-n', 'agent');
  const other = await inWindow('CSV export of invoices', '-n', 'agent');
  await tmux.run('select-window', '-t', other.pane);
  let frame = 0;
  const spin = () => spinner.print(`\x1b]2;${FRAMES[frame++ % FRAMES.length]} shop\x07`);
  const variables = () => tmux.run('showenv', '-h');
  const whileSpinning = <Value>(read: () => Promise<Value>) => expect.poll(() => spin().then(read));

  /** Puts a word of its own into the cache, so that the bar shows when it is drawn from there. */
  async function markCache() {
    const mark = () => tmux.run('setenv', '-h', 'ALERA_CACHE_LIST', 'cached', ';', 'set', '-g', '@redraw', '1');
    await whileSpinning(() => mark().then(bar)).toContain('cached');
  }
  return { ...scene, spinner, other, variables, whileSpinning, markCache };
}

test.each([
  ['', 'set -g status-right "#T"'],
  [both(' #I #T '), ''],
])('the list is cached while a spinner runs, and looks the same, with %j and %j', async (theme, right) => {
  const { tmux, shows, whileSpinning, markCache } = await spinnerScene(`${theme}\n${right}`);
  await shows(/Login redirect loop.*CSV export of invoices/);
  const same = '#{&&:#{ALERA_CACHE_LIST},#{==:#{ALERA_CACHE_LIST},#{T:@alera_fitted_0}}}';
  await whileSpinning(() => tmux.run('display', '-p', same)).toBe('1');
  await markCache();
});

test('whatever changes the bar shows at once, with no further frame', async () => {
  const theme = "set -g window-status-current-format '#I:#W#F#{?client_prefix, prefix,}'";
  const { tmux, client, bar, shows, spinner, other, markCache } = await spinnerScene(theme);
  const changes: [() => Promise<unknown>, RegExp][] = [
    [() => tmux.run('select-window', '-t', '%0'), /0:\S+\*/],
    [() => tmux.run('swap-window', '-s', spinner.pane, '-t', other.pane), /1:CSV export.*2:Login/],
    [() => other.event('PermissionRequest'), /1:◆ CSV export/],
    [() => tmux.run('rename-window', '-t', '%0', 'logs'), /0:logs/],
    [() => client.keys('C-b'), /0:logs\* prefix/],
    [() => client.keys('Escape').then(() => tmux.run('setw', '-g', 'window-status-format', '<#W>')), /<Login/],
    [() => tmux.run('set', '-g', 'status-right', 'a much longer text on the right side'), /<Login.*longer/],
    [() => client.outer.run('resize-window', '-x', '70'), /<Login(?! redirect loop)/],
  ];
  for (const [change, shown] of changes) {
    await markCache();
    await change();
    await shows(shown);
    expect(await bar()).not.toContain('cached');
  }
});

test('the cache keeps no title that has been replaced, and uninstall leaves none of it', async () => {
  const { sandbox, tmux, other, variables, whileSpinning } = await spinnerScene();
  await whileSpinning(variables).toContain('invoices');
  await tmux.cli(other.pane, 'rename', 'Billing');
  expect(await variables()).not.toContain('invoices');
  await whileSpinning(variables).toContain('Billing');
  expect(await tmux.run('showenv')).not.toContain('ALERA_CACHE');
  await sandbox.cli(['uninstall']);
  expect(await variables()).toBe('');
});

test('nothing is cached where that would run a script for every window', async () => {
  const { variables, whileSpinning } = await spinnerScene(both('#I:#W#(echo)'));
  await whileSpinning(variables).toContain('ALERA_CACHE_CHECKED');
  expect(await variables()).not.toContain('ALERA_CACHE_LIST');
});

test("a mark shows at once also where another session of the group runs the window's hooks", async () => {
  const { tmux, shows, other, markCache } = await spinnerScene();
  await markCache();
  await tmux.run('new-session', '-d', '-s', 'second', '-t', 'work');
  await other.event('PermissionRequest');
  await shows('◆ CSV export');
});
