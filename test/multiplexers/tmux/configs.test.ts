import { expect, test } from 'vitest';
import { isTooOld } from '../../../src/multiplexers/tmux/prepare.ts';
import { FakeAgent } from '../../helpers/fake-agent.ts';
import { FakeProvider } from '../../helpers/fake-provider.ts';
import { createSandbox, createScene } from '../../helpers/scene.ts';
import { Tmux } from '../../helpers/tmux.ts';

test('global automatic-rename off: an unnamed window is titled and gets its name back; a named one stays', async () => {
  const { tmux, titledAgent } = await createScene({ config: 'set -gw automatic-rename off' });
  const pane = await tmux.newWindow();
  const before = await tmux.windowName(pane);
  const agent = await titledAgent('Login loop', pane);
  const named = await titledAgent('Other task', await tmux.newWindow('-n', 'mine'));
  expect([await tmux.windowName(pane), await tmux.windowName(named.pane)]).toEqual(['Login loop', 'mine']);
  await agent.kill();
  await expect.poll(() => tmux.format(pane, '#{window_name} #{automatic-rename}')).toBe(`${before} 0`);
});

test("a reload that sets the user's format, keys and hooks again loses no title and nests nothing", async () => {
  const config = `set -gw automatic-rename-format '[#{b:pane_current_path}]'\nset -g @alera-pane-borders top
    set -gw pane-border-format 'pane #P'\nset-hook -g window-linked 'set -g @linked yes'\nunbind -a -T prefix\nbind c new-window`;
  const { sandbox, tmux, titledAgent } = await createScene({ config });
  await sandbox.cli(['install', 'tmux']);
  const agent = await titledAgent('Login loop');
  for (let reload = 0; reload < 2; reload++) {
    await tmux.run('source-file', `${tmux.socket}.conf`, `${sandbox.home}/.tmux.conf`);
    await agent.print('output makes tmux look at the name again');
    await expect.poll(() => tmux.run('list-keys')).toContain('regenerate');
    await expect.poll(() => tmux.format(agent.pane, '#W|#{E:pane-border-format}')).toBe('Login loop| Login loop ');
  }
  await agent.kill();
  await expect.poll(() => tmux.format(agent.pane, '#W|#{E:pane-border-format}')).toBe('[project]|pane 0');
});

test("with labels off, a theme that shows #T has the title, and keeps it against the agent's own with holdPaneTitle", async () => {
  const config = "set -g window-status-format '<#T>'\nset -g status-interval 1\nset -g @alera-labels off";
  const { sandbox, tmux, titledAgent } = await createScene({ config });
  const client = await tmux.attach();
  const agent = await titledAgent('Login loop');
  await expect.poll(client.screen).toContain('<Login loop>');
  await agent.print('\x1b]0;Claude Code\x07');
  await expect.poll(client.screen).toContain('<Claude Code>');

  await sandbox.cli(['config', 'set', 'holdPaneTitle', 'true']);
  await expect.poll(client.screen).toContain('<Login loop>');
  await agent.print('\x1b]0;Claude Code\x07printed');
  await expect.poll(() => tmux.screen(agent.pane)).toContain('printed');
  await expect.poll(() => tmux.format(agent.pane, '#T')).toBe('Login loop');
});

test('pane borders show each title, and go again with their option', async () => {
  const { tmux, titledAgent } = await createScene({ config: 'set -g @alera-pane-borders top\nset -g status off' });
  const client = await tmux.attach();
  await titledAgent('Login loop', '%0');
  await titledAgent('Dark theme', await tmux.split('%0'));
  await expect.poll(client.screen).toMatch(/─ Login loop ─[^]*─ Dark theme ─/);
  await tmux.run('set', '-gu', '@alera-pane-borders');
  await tmux.cli('%0', 'watch', '--daemon');
  expect(await tmux.format('%0', '#{pane-border-status} #{pane-border-format}')).toMatch(/^off (?!.*alera)/);
});

test('versions before 3.2 are told from later ones', () => {
  const versions = ['2.9a', '3.1c', '3.2a', '3.10', 'next-3.7', 'openbsd-7.4', 'master'];
  expect(versions.filter(isTooOld)).toEqual(['2.9a', '3.1c']);
});

test('under LANG=C a title keeps its letters', async () => {
  const sandbox = createSandbox();
  sandbox.env.LANG = 'C';
  new FakeProvider(sandbox).reply('Größe 登录 prüfen');
  const tmux = await Tmux.start(sandbox);
  await sandbox.watch(tmux.env());
  const agent = await FakeAgent.launch(tmux, '%0');
  await agent.start();
  await agent.prompt('Prüfe die Größe der Anmeldung');
  await expect.poll(() => tmux.windowName('%0')).toBe('Größe 登录 prüfen');
  expect((await tmux.cli('%0', 'list')).stdout).toContain('Größe 登录 prüfen');
});

test.each(['', 'set -gw automatic-rename off'])(
  'a window restored as tmux-resurrect does is not frozen, and a resume brings its title back (%s)',
  async (config) => {
    const { sandbox, provider, tmux, titledAgent } = await createScene({ config });
    const first = await titledAgent('Login loop');
    // All that the plugin saves of names: no user options.
    const name = await tmux.windowName(first.pane);
    const automatic = await tmux.run('show', '-wv', '-t', first.pane, 'automatic-rename');
    await tmux.kill();

    const restored = await Tmux.start(sandbox, { config });
    await sandbox.watch(restored.env());
    const pane = await restored.newWindow();
    await restored.run('rename-window', '-t', pane, name, ';', 'set', '-w', '-t', pane, 'automatic-rename', automatic);
    const agent = await FakeAgent.launch(restored, pane);
    await agent.print('output makes tmux look at the name again');
    await expect.poll(() => restored.windowName(pane)).not.toBe('Login loop');
    await agent.start('resume', first.session);
    await expect.poll(() => restored.windowName(pane)).toBe('Login loop');
    expect(provider.calls()).toHaveLength(1);
  },
);
