import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { eventually, openScripted } from '../../helpers/wezterm.ts';

const agent = (name, mark) => ({ title: name, name, state: 'idle', holdPaneTitle: false, mark, genericNames: ['ai'] });
const GONE = { title: null, name: null, state: null, holdPaneTitle: false };

async function setUp() {
  const opened = await openScripted();
  const { server, mux, script } = opened;
  const changed = vi.fn();
  onTestFinished(mux.watchLayout(changed));
  const inMailbox = (name) => join(server.folder, 'alera-titles-sock', name);
  return {
    ...opened,
    changed,
    inMailbox,
    show: (views) => mux.show(new Map(Object.entries(views))),
    /** A headless server has no client, so the script answers for one. */
    focus(id) {
      const clients = JSON.stringify([id, null].map((each) => ({ focused_pane_id: each, idle_time: { secs: 60 } })));
      script('before', `[ "$3" != list-clients ] || { echo '${clients}'; exit; }`);
    },
    async reportAsModule() {
      changed.mockClear();
      for (const name of ['alive', 'layout']) writeFileSync(inMailbox(name), '\n', { flag: 'r+' });
      await eventually(() => expect(changed).toHaveBeenCalled());
    },
  };
}

describe("a tab's title", () => {
  test('has the more urgent mark of its panes, and is still ours after a restart', async () => {
    const { server, show, open } = await setUp();
    const split = await server.split('0', 'cat');
    await show({ 0: agent('Top', '◆'), [split]: agent('Bottom', '✓') });
    expect(await server.tabTitle('0')).toBe('◆ Bottom');
    await show({ 0: agent('Top') });
    expect(await server.tabTitle('0')).toBe('✓ Bottom');
    await open().show(new Map([[split, agent('Bottom')]]));
    expect(await server.tabTitle('0')).toBe('Bottom');
  });

  test('is the mark and the folder for an agent with no name, and goes with the mark', async () => {
    const { server, show, open } = await setUp();
    const pane = await server.cli('spawn', '--pane-id', '0', '--cwd', '/dev', '--', 'cat');
    await show({ [pane]: agent(null, '◆') });
    expect(await server.tabTitle(pane)).toBe('◆ dev');
    await open().show(new Map([[pane, agent(null)]]));
    expect(await server.tabTitle(pane)).toBe('');
  });

  test.each(['mine', '◆ mine', 'Fix login', '◆ Fix login now'])("stays the user's as %j", async (title) => {
    const { server, show } = await setUp();
    await show({ 0: agent('Fix login', '◆') });
    await server.renameTab('0', title);
    await show({ 0: agent('Fix login', '✓') });
    await show({ 0: GONE });
    expect(await server.tabTitle('0')).toBe(title);
  });

  test("goes back to the user's with no mark when a regenerated name ends", async () => {
    const { server, show, mux } = await setUp();
    await server.renameTab('0', 'mine');
    await mux.noteWindowName('0');
    await show({ 0: agent('Fix login', '◆') });
    await mux.takeWindow('0');
    expect(await server.tabTitle('0')).toBe('◆ Fix login');
    await show({ 0: agent(null, '◆') });
    await show({ 0: agent(null, '✓') });
    expect(await server.tabTitle('0')).toBe('mine');
  });

  test("goes on following through another tool's mark", async () => {
    const { server, show, mux } = await setUp();
    await show({ 0: agent('Draft') });
    await server.renameTab('0', '✅ Draft');
    await show({ 0: agent('Draft') });
    expect(await server.tabTitle('0')).toBe('✅ Draft');
    await show({ 0: agent('Generated') });
    expect(await server.tabTitle('0')).toBe('Generated');
    await server.renameTab('0', 'Draft');
    await mux.focus('0');
    expect(await server.tabTitle('0')).toBe('Generated');
  });
});

describe('looks', () => {
  test('a client shows the panes of the tab with its focus, or the zoomed one', async () => {
    const { server, mux, focus } = await setUp();
    const split = await server.split('0', 'cat');
    await server.newTab('cat');
    expect(await mux.shownPanes()).toEqual([]);
    focus(0);
    expect(await mux.shownPanes()).toEqual(['0', split]);
    await server.cli('zoom-pane', '--pane-id', '0', '--zoom');
    expect(await mux.shownPanes()).toEqual(['0']);
  });

  test('without the module, a look at an unseen pane is reported', async () => {
    const { server, show, focus, changed, takeCalls } = await setUp();
    focus(Number(await server.newTab('cat')));
    await show({ 0: agent('Fix login', '✓') });
    await eventually(() => expect(takeCalls()).toContain('list-clients'));
    await eventually(() => expect(takeCalls()).toEqual(['list-clients']));
    expect(changed).not.toHaveBeenCalled();
    focus(0);
    await eventually(() => expect(changed).toHaveBeenCalled());
  });

  test('there is a timer only while a pane is unseen', async () => {
    const { server, show } = await setUp();
    // A tab of the user's needs no write, and so no timer for echoes.
    await server.renameTab('0', 'mine');
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const timers = [];
    for (const mark of ['◆', '✓', undefined]) {
      await show({ 0: agent('Fix login', mark) });
      timers.push(vi.getTimerCount());
    }
    expect(timers).toEqual([0, 1, 0]);
  });
});

describe('with the Lua module', () => {
  test('terminal titles count as reported only while it gives signs of life', async () => {
    const { mux, reportAsModule, inMailbox } = await setUp();
    expect(mux.reportsTerminalTitles).toBe(false);
    await reportAsModule();
    expect(mux.reportsTerminalTitles).toBe(true);
    utimesSync(inMailbox('alive'), 0, 0);
    expect(mux.reportsTerminalTitles).toBe(false);
  });

  test('labels are written once it has reported, and go with the agents', async () => {
    const { server, show, reportAsModule, inMailbox } = await setUp();
    const labels = () =>
      JSON.parse(readFileSync(inMailbox('labels'), 'utf8')).map(({ title, label }) => [title, label]);
    const [named, generic] = [await server.newTab('cat'), await server.newTab('cat'), await server.newTab('cat')];
    await server.renameTab(named, '支付 ai');
    await server.renameTab(generic, 'AI-2');
    await show({ 0: agent('Fix the login'), [named]: agent('Refund', '◆'), [generic]: agent('Tests') });
    expect(labels()).toEqual([]);
    await reportAsModule();
    expect(labels()).toMatchObject([
      ['Fix the login', { name: 'Fix the login', forms: ['Fix login', 'login', 'log…', 'lo…'] }],
      ['支付 ai', { mark: '◆' }],
      ['AI-2', { name: 'Tests' }],
      ['', undefined],
    ]);
    expect(labels()[1][1].name).toBeUndefined();
    await show({ 0: GONE, [named]: GONE, [generic]: GONE });
    expect(labels()).toEqual([]);
  });
});
