import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FakeAgent } from '../../helpers/fake-agent.ts';
import { Tmux } from '../../helpers/tmux.ts';
import { barScene, both } from './bar-scene.ts';
import { openTmux } from './open.ts';

/** tmux fires no hook for what the hook of an event does, unlike the `after-…` hook of a command. */
async function renameInHook(tmux: Tmux, pane: string, name: string) {
  await tmux.run('set-hook', '-g', 'session-created', `rename-window -t ${pane} '${name}'`);
  await tmux.run('new-session', '-d', 'cat');
  await expect.poll(() => tmux.windowName(pane)).toBe(name);
}

test.each([
  both('#[fg=blue] #I #[bold] #T '),
  both(' #I  #{=20:pane_title} '),
  `set -g @theme_text ' #T'\n${both(' #I #{E:@theme_text} ')}`,
  both(' #I  #{?window_zoomed_flag,zoomed,#{window_name}} '),
  `set -g status-format[0] '#{W: #I  #W , #I  #W }'`,
])('titles show against the terminal title of the agent, with the theme %j', async (theme) => {
  const { shows, inWindow } = await barScene(theme);
  const agent = await inWindow('Login, {loop} 100%');
  await agent.print('\x1b]0;Claude Code\x07');
  await agent.event('PermissionRequest');
  await shows(' 1  ◆ Login, {loop} 100%');
});

test('a window with no agent is drawn as without us, and uninstall gives the formats back', async () => {
  const theme = both('#[fg=red,bg=#112233]#I %Y ##[x] #{?window_active,#W,#T}#,#(echo job)#[default]');
  const { sandbox, tmux, client, shows, inWindow } = await barScene(theme);
  const plain = await Tmux.start(sandbox, { name: 'plain', config: `set -g status-right 12:00\n${theme}` });
  const reference = await plain.attach({ columns: 160, rows: 12 });
  const styled = async ({ outer }: typeof client) =>
    (await outer.run('capture-pane', '-ep', '-t', '%0')).split('\n').at(-1)!;
  for (const each of [tmux, plain]) await each.newWindow('-n', 'logs');
  await expect.poll(reference.screen).toMatch(/job.*job/);
  await shows(/job.*job/);
  // Each server may take a moment to name its first window after the shell.
  await expect.poll(() => Promise.all([client, reference].map(styled))).toSatisfy(([ours, theirs]) => ours === theirs);

  await inWindow('Login loop');
  await shows('Login loop');
  await sandbox.cli(['uninstall']);
  const formats = async (each: Tmux) => `${await each.run('show', '-g')}\n${await each.run('show', '-gw')}`;
  expect(await formats(tmux)).toBe(await formats(plain));
});

test('a reload and a theme that loads late neither undo labels nor double them, and the option turns them off', async () => {
  const { tmux, shows, inWindow } = await barScene();
  await (await inWindow('Login loop', '-n', 'agent')).event('PermissionRequest');
  await tmux.run('setw', '-g', 'window-status-format', '<#I', ';', 'set', '-agF', 'window-status-format', ' ##T>');
  await shows('<1 ◆ Login loop>');
  await tmux.run('set', '-gu', 'status-format', ';', 'setw', '-g', 'window-status-format', '(#W)');
  await shows('(◆ Login loop)');
  await tmux.cli('%0', 'watch', '--daemon');
  await shows('(◆ Login loop)');
  await tmux.run('set', '-g', '@alera-labels', 'off');
  await shows('(agent)');
  await expect.poll(() => tmux.run('show', '-g', 'status-format')).not.toContain('alera');
  await tmux.run('set', '-gu', '@alera-labels');
  await shows('(◆ Login loop)');
});

test('a name that says nothing shows the title and stays for scripts; any other is shown until reset --all', async () => {
  const { sandbox, tmux, shows, inWindow } = await barScene();
  const generic = await inWindow('Login loop', '-n', 'Agent-2');
  const chosen = await inWindow('CSV export', '-n', 'billing');
  await shows(/1:Login loop.*2:billing/);
  await tmux.cli(generic.pane, 'regenerate');
  expect(await tmux.windowName(generic.pane)).toBe('Agent-2');
  await sandbox.cli(['config', 'set', 'genericNames', 'billing']);
  await shows(/1:Agent-2.*2:CSV export/);
  await tmux.cli('%0', 'reset', '--all');
  expect([await tmux.windowName(generic.pane), await tmux.windowName(chosen.pane)]).toEqual([
    'CSV export',
    'CSV export',
  ]);
});

test("a name from a program or from a window's own format hides no title, and the user's own still does", async () => {
  const { tmux, shows, inWindow } = await barScene('set -g allow-rename on');
  const agent = await inWindow('Login loop');
  await agent.print('\x1bkcc --resume\x1b\\');
  await expect.poll(() => tmux.windowName(agent.pane)).toBe('cc --resume');
  const other = await inWindow('CSV export');
  await tmux.run(
    'rename-window',
    '-t',
    other.pane,
    'project',
    ';',
    'set',
    '-w',
    '-t',
    other.pane,
    'automatic-rename-format',
    'project',
  );
  await tmux.run('set', '-w', '-t', other.pane, 'automatic-rename', 'on');
  await shows(/1:Login loop.*2:CSV export/);
  await tmux.run('rename-window', '-t', agent.pane, 'mine');
  await shows('1:mine');
});

test("another tool's mark makes no name manual, and the rename prompt still pins one", async () => {
  const { tmux, provider, client, shows, inWindow } = await barScene();
  const agent = await inWindow('登录 loop');
  const rename = (name: string) => tmux.run('rename-window', '-t', agent.pane, name);
  const next = async (title: string) => {
    provider.reply(title);
    await agent.start('clear');
    await agent.prompt('Write the release notes');
    await expect.poll(() => tmux.title(agent.pane)).toBe(title);
  };
  await rename('✅ 登录 loop');
  await shows('1:✅ 登录 loop');
  await rename('登录 loop');
  await next('Second');
  await expect.poll(() => tmux.windowName(agent.pane)).toBe('Second');

  await rename('Second 🔔');
  provider.reply('Third');
  await tmux.cli(agent.pane, 'regenerate');
  await shows('1:🔔 Third');
  await rename('Second');
  await expect.poll(() => tmux.windowName(agent.pane)).toBe('Third');

  await tmux.run('select-window', '-t', agent.pane);
  await client.keys('C-b', ',');
  await shows('(rename-window) Third');
  await client.keys('Enter');
  await next('Fourth');
  await shows('1:Third');
  await rename('+ claude');
  await shows('1:+ Fourth');
  await rename('支付 ai');
  await shows('1:支付 ai');
});

const TEN = [
  'Fix the login redirect loop',
  'Fix the login page styles',
  'Fix authentication in the API',
  'Fix authorization in the API',
  'Add CSV export to reports',
  'Add PDF export to reports',
  'SHOP-1231 checkout totals',
  'SHOP-1232 checkout totals',
  'Migrate the billing database',
  '修复登录页面的重定向问题',
];

test('ten agents fit 160 columns, each can be told from the others, and the current one has the most room', async () => {
  const { tmux, bar, shows, client, titledAgent, inWindow } = await barScene('set -gu status-right');
  await titledAgent(TEN[0]!, '%0');
  for (const title of TEN.slice(1)) await inWindow(title);
  const labels = async () => [...(await bar()).matchAll(/ \d:(.+?)[*-]?(?= +\d:| +")/g)].map(([, label]) => label!);
  await shows(/0:.*redirect.* 4:.*CSV.* 5:.*PDF.* 6:.*1231.* 7:.*1232.* 9:修/);
  await expect.poll(async () => new Set(await labels()).size).toBe(10);
  expect(await bar()).not.toMatch(/[<>]/);
  await tmux.run('select-window', '-t', ':8');
  await shows(/8:Migrate billing.*\*/);
  await client.outer.run('resize-window', '-x', '400');
  await expect.poll(labels).toEqual(TEN);
});

test('a turn that ends out of sight is marked until a look, and prefix N visits the waiting before the unseen', async () => {
  const { tab, bar, shows, client, titledAgent, inWindow } = await barScene(
    `set -g status-right '[#{@alera_attention}]'`,
  );
  const inView = await titledAgent('In view', '%0');
  const [done, other, waiting] = [await inWindow('Docs'), await inWindow('Other'), await inWindow('Asks')];
  for (const agent of [inView, done, other]) await agent.event('Stop');
  await waiting.event('PermissionRequest');
  await shows(/0:In view.*1:✓ Docs.*2:✓ Other.*3:◆ Asks.*\[◆1 ✓2\]/);
  expect(await tab(done.pane)).toMatchObject({ state: 'idle', unseen: true });

  await client.keys('C-b', 'N');
  await shows('3:◆ Asks*');
  await client.keys('C-b', 'N');
  await shows('1:Docs*');
  await client.keys('C-b', '2');
  await shows(/2:Other\*.*\[◆1\]/);
  await waiting.event('PostToolUse');
  await shows('[]');
  await client.keys('C-b', 'N');
  await expect.poll(bar).toContain('No agent is waiting for you.');
});

test('the regenerate key in a pane beside an agent means that agent', async () => {
  const { tmux, provider, client, titledAgent } = await barScene();
  await titledAgent('First', await tmux.split('%0'));
  await tmux.type('%0', 'echo the text of an editor');
  provider.reply('Second');
  await client.keys('C-b', await tmux.regenerateKey());
  await expect.poll(() => tmux.windowName('%0')).toBe('Second');
  expect(await tmux.title('%0')).toBe('');
  expect((await provider.call(2)).request).not.toContain('editor');
});

test('next also brings forward the pane that the tmux client runs in', async () => {
  const { tmux, client, inWindow } = await barScene();
  await (await inWindow('Asks')).event('PermissionRequest');
  await client.outer.run('new-window');
  // Unlike the helper's own client, this one has the variables of the multiplexer around it.
  await client.outer.type('%1', `exec tmux -S ${tmux.socket} attach -d`);
  await expect.poll(() => client.outer.screen('%1')).toContain('◆ Asks');
  await client.outer.run('new-window');
  await tmux.cli('%0', 'next');
  expect(await client.outer.format('%1', '#{window_active}')).toBe('1');
});

test('a title stays text in a label, also in a theme that expands it again', async () => {
  const { sandbox, tmux, bar, shows } = await barScene(both('#I #W#[fg=red]|#{E:window_name}'), 70);
  const agent = await FakeAgent.launch(tmux, '%0');
  await agent.start();
  await tmux.cli('%0', 'rename', `#(touch ${sandbox.root}/ran) #[bold] C#, %H } ALERA_ROOM \\1`);
  await shows('♯(touch');
  expect(await bar()).not.toContain('fg=red');
  expect(existsSync(`${sandbox.root}/ran`)).toBe(false);
});

test('a name that a theme quotes for its script stays quoted', async () => {
  const { sandbox, tmux, shows, inWindow } = await barScene(both('#I #W=#(echo #{q:window_name})'));
  await tmux.run('set', '-g', 'status-interval', '1');
  const agent = await inWindow('Login loop');
  await tmux.cli(agent.pane, 'rename', 'a; cd; touch ran');
  await shows('=a; cd; touch ran');
  expect(existsSync(`${sandbox.home}/ran`)).toBe(false);
});

test('a bar with too many windows to fit scrolls, with labels around the current one', async () => {
  const { tmux, shows, inWindow } = await barScene();
  await tmux.run(...Array.from({ length: 70 }, () => ['new-window', '-d', 'cat', ';']).flat());
  const agent = await inWindow('Fix the login redirect loop', '-n', 'agent');
  await agent.event('PermissionRequest');
  await tmux.run('select-window', '-t', ':69');
  await shows(/69:\w+\* .*71:◆ login +12:00/);
});

test("a rename from one of the user's own hooks, which fires none of ours, is shown", async () => {
  const { tmux, shows, inWindow } = await barScene();
  const agent = await inWindow('Login loop');
  await agent.event('PermissionRequest');
  await shows('1:◆ Login loop');
  await renameInHook(tmux, agent.pane, 'billing');
  await shows('1:◆ billing');
});

test("a window's own format gets a label, and leaves the others' as they are", async () => {
  const { tmux, shows, inWindow } = await barScene();
  const [first, second] = [await inWindow('Login loop', '-n', 'agent'), await inWindow('CSV export', '-n', 'agent')];
  await tmux.run('setw', '-t', first.pane, 'window-status-format', '<#{window_name}>');
  await shows('<Login loop> 2:CSV export');
  for (const agent of [second, first]) await agent.event('PermissionRequest');
  await shows('<◆ Login loop> 2:◆ CSV export');
});

test('a narrow bar shortens the title of an agent beside the active pane, and keeps no part of an earlier one', async () => {
  const { sandbox, tmux, shows, inWindow } = await barScene('', 44);
  const agent = await inWindow('Migrate all of the billing tables');
  await tmux.run('split-window', '-t', agent.pane);
  await shows(/1:Migrate all billing +12:00/);
  await sandbox.killWatcher();
  await sandbox.watch();
  await tmux.cli(agent.pane, 'rename', 'Short');
  await shows(/1:Short +12:00/);
  await expect.poll(() => tmux.run('show', '-p', '-t', agent.pane)).not.toContain('billing');
});

test('news from an agent in the background of its window leaves the label to the active one', async () => {
  const { tmux, shows, inWindow, titledAgent } = await barScene();
  const active = await inWindow('Login loop', '-n', 'agent');
  const other = await titledAgent('CSV export', await tmux.split(active.pane));
  await other.event('PermissionRequest');
  await shows('1:◆ Login loop');
  await tmux.run('select-pane', '-t', other.pane);
  await shows('1:◆ CSV export');
});

test("a mark that is put on a window from its background agent's pane makes no name manual", async () => {
  const { tmux, shows, inWindow, titledAgent } = await barScene();
  const active = await inWindow('Login loop');
  const other = await titledAgent('CSV export', await tmux.split(active.pane));
  await tmux.run('rename-window', '-t', other.pane, '✅ Login loop');
  await tmux.cli(active.pane, 'rename', 'Second');
  await shows('1:✅ Second');
});

test('an agent that exits while labels are off has left no mark once they are on again', async () => {
  const { tmux, shows, inWindow } = await barScene();
  const [leaving, staying] = [await inWindow('Login loop', '-n', 'agent'), await inWindow('CSV export', '-n', 'ai')];
  await leaving.event('PermissionRequest');
  await shows('1:◆ Login loop');
  await tmux.run('set', '-g', '@alera-labels', 'off');
  await expect.poll(() => tmux.run('show', '-g', 'status-format')).not.toContain('alera');
  await leaving.kill();
  await expect.poll(() => tmux.format(leaving.pane, '#{@alera_state}')).toBe('');
  await tmux.cli(staying.pane, 'rename', 'Second');
  await tmux.run('set', '-gu', '@alera-labels');
  await shows(/1:agent +2:Second/);
});

test("a mark that one of the user's own hooks adds or takes away hides no title", async () => {
  const { tmux, shows, inWindow } = await barScene();
  const agent = await inWindow('Login loop', '-n', 'claude');
  await tmux.run('rename-window', '-t', agent.pane, '! claude');
  await shows('1:! Login loop');
  await renameInHook(tmux, agent.pane, 'claude');
  await shows('1:Login loop');
  await renameInHook(tmux, agent.pane, '+ claude');
  await shows('1:+ Login loop');
  await renameInHook(tmux, agent.pane, 'billing');
  await shows('1:billing');
});

test('a name that the user gave shows in a theme that cuts the pane title', async () => {
  const { shows, inWindow } = await barScene(both('#I:#{=8:pane_title}'));
  await (await inWindow('Login redirect loop', '-n', 'billing')).event('PermissionRequest');
  await shows('1:◆ billing');
});

test('a title that is still on its way while labels are set up gets its label', async () => {
  const { tmux, server, show } = await openTmux('set -g @alera-labels off');
  const client = await tmux.attach();
  await tmux.run('rename-window', '-t', '%0', 'logs', ';', 'set', '-w', 'automatic-rename-format', 'logs');
  await tmux.run('set', '-w', 'automatic-rename', 'on');
  // A write ends by reading an option, and this holds it there.
  await tmux.run('set-hook', '-g', 'after-show-options', 'set-hook -gu after-show-options ; wait-for go');
  const written = Promise.allSettled([show('%0', 'Login loop')]);
  await expect.poll(() => tmux.run('show-hooks', '-g')).not.toContain('wait-for go');
  await tmux.run('set', '-gu', '@alera-labels');
  await server.prepare();
  await tmux.run('wait-for', '-S', 'go');
  await written;
  await expect.poll(client.screen).toContain('0:Login loop');
});

test('labels go on following after a reload sets a hook of which we have a slot', async () => {
  const { sandbox, tmux, shows, inWindow, titledAgent } = await barScene();
  const first = await inWindow('Login loop', '-n', 'agent');
  const second = await titledAgent('CSV export', await tmux.split(first.pane));
  await shows('1:Login loop');
  // With no index, `set-hook` empties all of the hook's slots.
  const reloaded = sandbox.write(`${sandbox.root}/reloaded`, "set-hook -g window-pane-changed 'set -g @moved yes'");
  await tmux.run('source-file', reloaded);
  await tmux.run('select-pane', '-t', second.pane);
  await shows('1:CSV export');
  expect(await tmux.format('%0', '#{@moved}')).toBe('yes');
});

test("a label follows a pane that is swapped with no change to its window's active pane", async () => {
  const { tmux, shows, titledAgent } = await barScene();
  const [first, second] = [await tmux.newWindow('-n', 'agent'), await tmux.newWindow('-n', 'agent')];
  const { pane } = await titledAgent('Login loop', await tmux.split(first));
  await shows(/1:Login loop.*2:agent/);
  await tmux.run('swap-pane', '-d', '-s', pane, '-t', second);
  await shows(/1:agent.*2:Login loop/);
  await tmux.run('swap-pane', '-d', '-s', pane, '-t', second);
  await shows(/1:Login loop.*2:agent/);

  // Between two inactive panes, tmux 3.2a fires no hook at all.
  await tmux.run('swap-pane', '-d', '-s', pane, '-t', await tmux.split(second));
  await tmux.run('select-window', '-t', first);
  await shows(/1:agent.*2:Login loop/);
});
