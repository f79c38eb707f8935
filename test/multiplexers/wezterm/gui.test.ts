import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { wezterm } from '../../../src/multiplexers/wezterm/index.ts';
import { hasGui, startGui } from '../../helpers/wezterm-gui.ts';
import { eventually, installModule, startWezterm, temporaryFolder, writeScript } from '../../helpers/wezterm.ts';

const agent = (name, mark) => ({
  title: name,
  name,
  state: 'idle',
  holdPaneTitle: false,
  mark,
  genericNames: ['agent'],
});
const views = (names) => new Map(Object.entries(names).map(([id, name]) => [id, name?.state ? name : agent(name)]));

/** The launcher logs its server and pane, any tmux variables and its arguments, then runs the shell code in `script`. */
async function setUp({ before = '', after = '', script = '', args } = {}) {
  const folder = temporaryFolder();
  const log = join(folder, 'launched');
  writeFileSync(log, '');
  const launcher = writeScript(
    join(folder, 'the launcher'),
    `IFS='|'; printf '%s\\n' "$WEZTERM_UNIX_SOCKET$TMUX$TMUX_PANE|$WEZTERM_PANE|$*" >>'${log}'; ${script}`,
  );
  const lua = `${before}\n${installModule(folder, launcher)}\nalera.apply_to_config(config)\n${after}`;
  const gui = await startGui({ folder, lua, args, env: { TMUX: '/stale,1,0', TMUX_PANE: '%1' } });
  const launched = (...lines) =>
    eventually(() => expect(readFileSync(log, 'utf8').split('\n').slice(0, -1)).toEqual(lines));
  const hasFocus = (pane, workspace = 'default') =>
    eventually(() => expect(gui.focused()).toBe(`${workspace} ${pane}`));
  return { gui, launched, hasFocus };
}

function serve(server, changed = () => {}) {
  const mux = wezterm.open(wezterm.locate(server.variables).address, { folder: temporaryFolder(), launcher: 'unused' });
  onTestFinished(mux.watchLayout(changed));
  return mux;
}

describe.skipIf(!hasGui)('in the real GUI', { timeout: 90_000 }, () => {
  test('the keys run their commands for the active pane', async () => {
    const { gui, launched, hasFocus } = await setUp();
    await hasFocus(await gui.split('0', 'cat'));
    await gui.press('ctrl+shift+g');
    await launched(`${gui.socket}|1|regenerate|--pane|1|--beside`);
    await gui.press('ctrl+shift+j');
    await launched(`${gui.socket}|1|regenerate|--pane|1|--beside`, `${gui.socket}|1|next`);
  });

  test('rename asks for a title and passes it on as text, even across a config reload', async () => {
    const { gui, launched, hasFocus } = await setUp();
    await gui.press('ctrl+shift+e');
    await hasFocus(1);
    await gui.press('x', 'ctrl+c');
    await hasFocus(0);
    await gui.press('ctrl+shift+e');
    await hasFocus(2);
    const loads = () => gui.output().split('config loaded').length;
    const loadsBefore = loads();
    await gui.press('ctrl+shift+r');
    await eventually(() => expect(loads()).toBeGreaterThan(loadsBefore));
    await gui.write('--all "$HOME"');
    await gui.press('Return');
    await launched(`${gui.socket}|0|rename|--pane|0|--|--all "$HOME"`);
  });

  test('a failure is shown with its cause', async () => {
    const { gui } = await setUp({ script: 'echo "alera-titles: the model is away" >&2; exit 1' });
    await gui.press('ctrl+shift+g');
    await eventually(() => expect(gui.output()).toContain('lua: alera-titles: the model is away\n'));
  });

  test('the list of agents opens in a tab, and quitting leads back', async () => {
    const { gui, launched, hasFocus } = await setUp({ script: 'read -r _' });
    await hasFocus(await gui.newTab('cat'));
    await gui.cli('activate-pane', '--pane-id', '0');
    await hasFocus(0);
    await gui.press('ctrl+shift+a');
    await launched(`${gui.socket}|0|ui`);
    await hasFocus(2);
    expect(await gui.tabTitle('2')).toBe('Agents');
    await gui.press('Return');
    await hasFocus(0);
  });

  test('the palette has our entries', async () => {
    const { gui, launched } = await setUp();
    await gui.pickFromPalette('aleraagain');
    await launched(`${gui.socket}|0|reset|--pane|0`);
  });

  test("the user's key and palette handler win", async () => {
    const { gui } = await setUp({
      before: `config.keys = { { key = 'g', mods = 'SHIFT|CTRL', action = wezterm.action.SendString 'my-key' } }`,
      after: `wezterm.on('augment-command-palette', function()
        return { { brief = 'Quixotic', action = wezterm.action.SendString 'my-entry' } }
      end)`,
    });
    await gui.press('ctrl+shift+g');
    await gui.pickFromPalette('quixotic');
    await eventually(async () => expect(await gui.screen('0')).toContain('my-keymy-entry'));
  });

  test('the tab follows the active pane, and a title follows its pane', async () => {
    const { gui } = await setUp();
    await gui.split('0', 'cat');
    await serve(gui).show(views({ 0: 'Top', 1: 'Bottom' }));
    expect(await gui.tabTitle('0')).toBe('Bottom');
    await gui.press('ctrl+shift+Up');
    await eventually(async () => expect(await gui.tabTitle('0')).toBe('Top'));
    await gui.cli('move-pane-to-new-tab', '--pane-id', '0');
    await eventually(async () => expect([await gui.tabTitle('0'), await gui.tabTitle('1')]).toEqual(['Top', 'Bottom']));
  });

  test('a jump reaches another workspace', async () => {
    const { gui, hasFocus } = await setUp();
    const away = await gui.cli('spawn', '--new-window', '--workspace', 'away', '--', 'cat');
    await serve(gui).focus(away);
    await hasFocus(away, 'away');
  });

  test('marks reach a hand-named tab, a generic name shows the title, and both outlive a config reload', async () => {
    const { gui } = await setUp();
    const [named, generic] = [await gui.newTab('cat'), await gui.newTab('cat')];
    await gui.renameTab(named, 'billing');
    await gui.renameTab(generic, 'agent');
    const mux = serve(gui);
    await mux.show(views({ [named]: 'Refund', [generic]: 'Add tests' }));
    await gui.draws('-', '-', '3: Add tests');
    await mux.show(views({ [named]: agent('Refund', '◆') }));
    await gui.draws('-', '2: ◆ billing', '3: Add tests');
    await gui.press('ctrl+shift+r');
    await eventually(() => expect(gui.output().split('config loaded').length).toBeGreaterThan(2));
    await mux.show(views({ [named]: agent('Refund', '✓') }));
    await gui.draws('-', '2: ✓ billing', '3: Add tests');
    expect((await gui.list()).map((pane) => pane.tab_title)).toEqual(['', 'billing', 'agent']);
  });

  test("the user's own tab format runs, and can draw the label", async () => {
    const { gui } = await setUp({
      after: `wezterm.on('format-tab-title', function(tab) return '<' .. alera.tab_title(tab, 16) .. '>' end)`,
    });
    await serve(gui).show(views({ 0: agent('Fix the login redirect loop', '◆') }));
    await gui.draws('<◆ login redirect>');
  });

  test('the watcher hears of a look, and of a terminal title in a background tab', async () => {
    const { gui, hasFocus } = await setUp();
    await hasFocus(await gui.newTab('cat'));
    const heard = [];
    const note = async () => heard.push([await mux.shownPanes(), (await mux.pane('0'))?.terminalTitle]);
    // The last report may still be read while the GUI ends.
    const mux = serve(gui, () => note().catch(() => {}));
    await mux.show(views({ 0: agent('Fix login', '✓') }));
    await vi.waitUntil(() => mux.reportsTerminalTitles, { timeout: 15_000 });
    await gui.type('0', String.raw`printf '\033]2;Fix login | shop\007'`);
    await eventually(() => expect(heard).toContainEqual([['1'], 'Fix login | shop']));
    await gui.press('super+1');
    await eventually(() => expect(heard).toContainEqual([['0'], 'Fix login | shop']));
  });

  test('without the module, a look is noticed too', async () => {
    const gui = await startGui({ folder: temporaryFolder(), lua: '' });
    const other = await gui.newTab('cat');
    const changed = vi.fn();
    const mux = serve(gui, changed);
    await eventually(async () => expect(await mux.shownPanes()).toEqual([other]));
    await mux.show(views({ 0: agent('Fix login', '✓') }));
    expect(changed).not.toHaveBeenCalled();
    await gui.press('super+1');
    await eventually(() => expect(changed).toHaveBeenCalled());
    expect(await mux.shownPanes()).toEqual(['0']);
  });

  test('with no watcher, a terminal title labels its tab', async () => {
    const { gui } = await setUp();
    await gui.type('0', String.raw`printf '\033]2;[ ! ] Action Required | Fix login | shop\007'`);
    await gui.draws('1: ◆ Fix login');
  });

  describe('attached to a mux server', () => {
    async function attach() {
      const server = await startWezterm();
      await server.newTab('cat');
      await server.newTab('cat');
      await server.cli('kill-pane', '--pane-id', '0');
      const domains = `config.unix_domains = { { name = 'test', socket_path = '${server.socket}', no_serve_automatically = true } }`;
      return { server, ...(await setUp({ after: domains, args: ['connect', 'test'] })) };
    }

    test("a key names the pane by the server's number", async () => {
      const { server, gui, launched } = await attach();
      await gui.press('super+1', 'ctrl+shift+g');
      await launched(`${server.socket}|1|regenerate|--pane|1|--beside`);
      await gui.press('super+2', 'ctrl+shift+g');
      await launched(
        `${server.socket}|1|regenerate|--pane|1|--beside`,
        `${server.socket}|2|regenerate|--pane|2|--beside`,
      );
    });

    test('a key stays in its window when the server selected a pane of another', async () => {
      const { server, gui, launched } = await attach();
      await gui.press('super+1', 'ctrl+shift+g');
      const line = `${server.socket}|1|regenerate|--pane|1|--beside`;
      await launched(line);
      const elsewhere = await server.cli('spawn', '--new-window', '--', 'cat');
      await eventually(async () => expect(await gui.list()).toHaveLength(3));
      await server.cli('activate-pane', '--pane-id', elsewhere);
      await gui.press('ctrl+shift+g');
      await launched(line, line);
    });

    test('tabs with one generic name show their own titles, and the server knows which is in view', async () => {
      const { server, gui } = await attach();
      for (const pane of ['1', '2']) await server.renameTab(pane, 'agent');
      const mux = serve(server);
      await mux.show(views({ 1: 'First', 2: agent('Second', '◆') }));
      await gui.draws('1: First', '2: ◆ Second');
      for (const pane of ['2', '1']) {
        await gui.press(`super+${pane}`);
        await eventually(async () => expect(await mux.shownPanes()).toEqual([pane]));
      }
    });

    test('titles in quick succession settle on the last, which stays ours', async () => {
      const { server, gui } = await attach();
      const mux = serve(server);
      const shown = async () => (await gui.list()).map((pane) => pane.tab_title);
      for (let count = 1; count <= 8; count++) await mux.show(views({ 1: `Title ${count}` }));
      await eventually(async () => expect(await shown()).toEqual(['Title 8', '']));
      await mux.show(views({ 1: null }));
      await eventually(async () => expect(await shown()).toEqual(['', '']));
    });
  });
});
