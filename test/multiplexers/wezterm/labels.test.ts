import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execaSync } from 'execa';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { agents } from '../../../src/agents/index.ts';
import { LabelForms } from '../../../src/multiplexers/wezterm/labels.ts';
import { luaString } from '../../../src/setup/managed/templates.ts';
import { luaPatterns } from '../../../src/setup/targets/wezterm/lua-patterns.ts';
import { installModule, temporaryFolder } from '../../helpers/wezterm.ts';

const lua = which.sync('lua5.4', { nothrow: true });
const STUB = fileURLToPath(new URL('../../helpers/wezterm-stub.lua', import.meta.url));
const WINDOWS = 'x86_64-pc-windows-msvc';

/**
 * Runs Lua after the module has been applied, and returns the lines that it prints. With `entries`, a watcher serves
 * the server at `socket`, and `reported()` says whether the module has reported since the last call.
 */
function run(body, { entries, socket = 'gui-sock-1', target = 'x86_64-unknown-linux-gnu', options = 'nil' } = {}) {
  const folder = temporaryFolder();
  const mailbox = join(folder, `alera-titles-${socket}`);
  if (entries) {
    const tabs = entries.map((entry, id) => ({ id, window: 0, workspace: 'default', title: '', ...entry }));
    mkdirSync(mailbox);
    writeFileSync(join(mailbox, 'labels'), JSON.stringify(new LabelForms().addTo(tabs)));
    for (const name of ['layout', 'alive']) writeFileSync(join(mailbox, name), '');
  }
  const script = `dofile('${STUB}')
    config.unix_domains = { { name = 'unix' } }
    ${installModule(folder, '/no/launcher')}
    alera.apply_to_config(config, ${options})
    local function write(name, text) local file <close> = io.open('${mailbox}/' .. name, 'w'); file:write(text) end
    local function size_of(name) return io.open('${mailbox}/' .. name):seek('end') end
    local function reported()
      gui.update()
      local size = size_of('layout')
      write('layout', '')
      return size > 0
    end
    ${body}`;
  const env = { TARGET: target, WEZTERM_UNIX_SOCKET: join(folder, 'gui-sock-1') };
  return execaSync(lua, ['-'], { input: script, env, extendEnv: false, lines: true }).stdout;
}

const ours = (name, mark) => ({ title: mark ? `${mark} ${name}` : name, label: { name, mark } });
const tabsFor = (entries) => `gui.tabs = { ${entries.map(({ title }) => `{ 'sh', title = ${luaString(title)} }`)} }`;

describe.skipIf(!lua)("the module's labels, in a stub of the GUI", () => {
  test('a tab shows its mark and name, and one with no agent is left to WezTerm', () => {
    const entries = [
      ours('Fix login', '◆'),
      { title: 'billing', label: { mark: '✓' } },
      { title: 'agent', label: { name: 'Add tests' } },
      { title: '◆ shop', label: { mark: '◆', is_stand_in: true } },
      { title: 'notes', label: {} },
      { title: '' },
    ];
    expect(run(`${tabsFor(entries)} print(gui.bar())`, { entries })).toEqual([
      ' 1: ◆ Fix login | 2: ✓ billing | 3: Add tests | 4: ◆ sh |-|-',
    ]);
  });

  test('a rename shows although the watcher has not seen it', () => {
    const body = `gui.tabs = { { 'sh', title = 'mine' } } print(gui.bar())`;
    expect(run(body, { entries: [ours('Fix login')] })).toEqual(['-']);
  });

  const subjects = 'login signup billing search export import upload invite logout profile'.split(' ');
  const ten = subjects.map((subject) => ours(`Fix the flaky test of ${subject}`));

  test('ten labels fit 160 columns, each with the word that sets it apart, and the active one is widest', () => {
    const [bar] = run(`${tabsFor(ten)} gui.cols, gui.active = 160, 3 print(gui.bar())`, { entries: ten });
    const labels = bar.split('|');
    expect(bar.length).toBeLessThanOrEqual(157);
    expect(labels).toEqual(subjects.map((subject) => expect.stringContaining(subject)));
    expect(labels.toSorted((a, b) => b.length - a.length)[0]).toBe(labels[2]);
  });

  test("labels take the room that short tabs leave, and the user's name is not shortened", () => {
    const entries = [{ title: 'a' }, { title: 'billing team', label: { mark: '◆' } }, ours('Fix the login loop')];
    const body = `${tabsFor(entries)} for _, cols in ipairs({ 54, 45 }) do gui.cols = cols; print(gui.bar()) end`;
    expect(run(body, { entries })).toEqual([
      '-| 2: ◆ billing team | 3: Fix the login loop ',
      '-| 2: ◆ billing team | 3: login loop ',
    ]);
  });

  test("the fancy bar's labels follow the window's width, and not `tab_max_width`", () => {
    const body = `${tabsFor(ten)} config.use_fancy_tab_bar, config.tab_max_width = true, 16
      for _, cols in ipairs({ 400, 160 }) do gui.cols = cols; print((gui.bar():match('[^|]*'))) end`;
    expect(run(body, { entries: ten })).toEqual(['1: Fix the flaky test of login', '1: login']);
  });

  test("the user's handler runs in place of ours, and can ask for the label", () => {
    const entries = [ours('Fix the login redirect loop', '◆'), { title: 'mine' }];
    const body = `${tabsFor(entries)}
      wezterm.on('format-tab-title', function(tab) return '<' .. alera.tab_title(tab, 16) .. '>' end)
      print(gui.bar())`;
    expect(run(body, { entries })).toEqual(['<◆ login redirect>|<mine>']);
  });

  test('`labels = false` leaves every tab to WezTerm', () => {
    const entries = [ours('Fix login')];
    expect(run(`${tabsFor(entries)} print(gui.bar())`, { entries, options: '{ labels = false }' })).toEqual(['-']);
  });

  test('new labels redraw the bar once, and not while a key table is active', () => {
    const labels = JSON.stringify([{ id: 0, title: 'mine', label: { mark: '◆' } }]);
    const body = `gui.tabs = { { 'sh', title = 'mine' } }
      gui.update() gui.tick() print(gui.redraws)
      write('labels', '${labels}')
      gui.key_table = 'resize' gui.tick() print(gui.redraws)
      gui.key_table = nil gui.tick() gui.tick() print(gui.redraws)
      write('labels', '[{') print(gui.bar())`;
    expect(run(body, { entries: [] })).toEqual(['0', '0', '1', '-']);
  });

  test('the loop ends after a minute, with a redraw whose event starts the next', () => {
    const body = `gui.tabs = { { 'sh' } }
      gui.update() gui.tick()
      local later = os.time() + 60
      function os.time() return later end
      gui.tick() print(gui.redraws, (pcall(gui.tick)))
      gui.update() gui.tick() print(gui.redraws, (pcall(gui.tick)))`;
    expect(run(body)).toEqual(['1\tfalse', '1\ttrue']);
  });

  test('a mux server hears a sign of life only from a GUI that has tabs of it', () => {
    const body = `for _, domain in ipairs({ 'SSH:far', 'unix' }) do
        gui.tabs = { { 'sh', domain = domain } }
        gui.update() gui.tick()
        print(size_of('alive'))
      end`;
    expect(run(body, { entries: [], socket: 'sock' })).toEqual(['0', '1']);
  });

  test("a mux server's tabs are found by title and age, and not where two windows look alike", () => {
    const agent = (id, name, window = 0) => ({ id, window, title: 'agent', label: { name } });
    const body = `gui.tabs = { { 'sh', id = 1, title = 'agent', domain = 'unix' }, { 'sh', id = 0, title = 'agent', domain = 'unix' } }
      print(gui.bar())`;
    const entries = [agent(7, 'Older'), agent(9, 'Newer')];
    expect(run(body, { entries, socket: 'sock' })).toEqual([' 1: Newer | 2: Older ']);
    const twins = [...entries, agent(10, 'Third', 1), agent(11, 'Fourth', 1)];
    expect(run(body, { entries: twins, socket: 'sock' })).toEqual(['-|-']);
  });

  test.each([
    ["an agent's title in a background tab", `gui.tabs[2][1] = 'Fix it | shop'`, true],
    ["a far agent's first title", `gui.tabs[1][1] = '✳ Claude Code'`, true],
    ['another active tab', 'gui.active = 2', true],
    ['a renamed tab', `gui.tabs[2].title = 'mine'`, true],
    ['a new pane', `gui.tabs[2][2] = 'sh'`, true],
    ['a watcher that has just started', `write('alive', '')`, true],
    ['a frame of a spinner', `gui.tabs[2][1] = '⠙ Fix it | shop'`, false],
    ["a shell's title", `gui.tabs[1][1] = 'me@host: ~'`, false],
  ])('the watcher hears of %s: %s is %s', (_, change, isReported) => {
    const body = `gui.tabs = { { 'sh' }, { '⠋ Fix it | shop', title = 'Fix it' } }
      gui.update() print(reported(), reported()) ${change} print(reported())`;
    expect(run(body, { entries: [{}, ours('Fix it')] })).toEqual(['true\tfalse', String(isReported)]);
  });

  test('a title that a dead agent left gives no label where the watcher reaches', () => {
    const body = `gui.tabs = { { '✳ Fix login' }, { '✳ Add tests', domain = 'SSH:far' } } print(gui.bar())`;
    expect(run(body, { entries: [] })).toEqual(['-| 2: Add tests ']);
  });
});

describe.skipIf(!lua)('the module alone, as on Windows', () => {
  const alone = (body) => run(body, { target: WINDOWS });
  const TITLES = [
    ['✳ Claude Code', '✳ Fix 100% of (the) tests', '◐ 修复登录', '⠂ a - GitHub Copilot'],
    ['⠋ shop', '⠹ a | b | shop', '[ ! ] Action Required | Fix login | shop', '[ . ] Action Required', 'a | shop'],
    ['GitHub Copilot', 'a - b - GitHub Copilot', 'OpenCode', 'OC | Fix login', 'OpenCodex'],
    ['◇  Ready (shop)   ', '✋  Action Required (shop)', '⏲  Working… (shop)', '✦  Read (x) again (shop) ', '✦  Read'],
    ['Gemini CLI (shop)', 'me@host: ~/shop', 'vim', '✳', ''],
  ].flat();

  test('it reads each title as the adapters do', () => {
    const expected = TITLES.map((title) => {
      const shown = agents.find(({ titleShape }) => titleShape?.distinctive.test(title))?.titleShape.read(title);
      return [Boolean(shown), shown?.state ?? 'nil', shown?.name ?? 'nil', shown?.project ?? 'nil'].join('\t');
    });
    const body = `for _, title in ipairs({ ${TITLES.map(luaString)} }) do
      local shown = require('alera-titles.shapes').read(title) or {}
      print(shown.shape ~= nil, shown.state, shown.name, shown.project)
    end`;
    expect(alone(body)).toEqual(expected);
  });

  test("it labels agents' tabs, and keeps the names that say something", () => {
    const body = `gui.tabs = {
        { 'me@host: ~' }, { 'vim', '[mosh] ✳ Fix login' }, { 'OC | Add tests', title = 'Agent-2' },
        { '[ ! ] Action Required | Refund | shop', title = 'billing' }, { '✋  Action Required (shop)', title = '◆ Far' },
        { '✳ a\\27[31mb\\194\\155c' },
      } print(gui.bar())`;
    expect(alone(body)).toEqual(['-| 2: Fix login | 3: Add tests | 4: ◆ billing |-| 6: a [31mb c ']);
  });

  test('a turn that ends out of sight is marked until a look, and the label goes with the agent', () => {
    const body = `gui.tabs = { { 'sh' }, { '⠋ Fix login | shop' } } print(gui.bar())
      gui.tabs[2][1] = 'Fix login | shop' print(gui.bar())
      gui.active = 2 gui.update() gui.active = 1 print(gui.bar())
      gui.tabs[2][1] = 'me@host: ~' print(gui.bar())`;
    expect(alone(body)).toEqual(['-| 2: Fix login ', '-| 2: ✓ Fix login ', '-| 2: Fix login ', '-|-']);
  });

  test('a name loses fillers, then words from its end', () => {
    const body = `gui.tabs = { { '✳ Migrate the users of billing' } }
      for _, width in ipairs({ 26, 20, 9 }) do config.tab_max_width = width; print(gui.bar()) end`;
    expect(alone(body)).toEqual([' 1: Migrate users billing ', ' 1: Migrate users ', ' 1: Mig… ']);
  });

  test('it takes no key, and a command says why it cannot run', () => {
    const body = `alera.actions.next() print(#config.keys, #alera.palette_entries(), gui.toasts[1])`;
    expect(alone(body)).toEqual(['0\t0\tThis command cannot reach alera-titles from Windows.']);
  });
});

test.each([/a{2}/, /\d/, /(ab)+/, /a?/, /[é]/, /é+/, /a/i, /(?=a)/])('%s is refused as a Lua pattern', (expression) => {
  expect(() => luaPatterns(expression)).toThrow('cannot be written as Lua patterns');
});
