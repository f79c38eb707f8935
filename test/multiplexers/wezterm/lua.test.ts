import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { installModule, realWezterm, startWezterm, temporaryFolder, writeScript } from '../../helpers/wezterm.ts';

/** Runs a Lua function body in a real headless server, with `alera`, a `pane` and a `window` that collects `toasts`. */
async function evaluate(body, { launcher = 'exit 0' } = {}) {
  const folder = temporaryFolder();
  const result = join(folder, 'result');
  const lua = `${installModule(folder, launcher ? writeScript(join(folder, 'launcher'), launcher) : '/no/launcher')}
    wezterm.on('mux-startup', function()
      local toasts = {}
      local window = {
        toast_notification = function(_, _, text) table.insert(toasts, text) end,
        effective_config = function() return config end,
      }
      local _, pane = wezterm.mux.spawn_window {}
      local function press(name, target) wezterm.emit(alera.actions[name].EmitEvent, window, target or pane) end
      local _, value = pcall(function() ${body} end)
      local file = io.open('${result}.part', 'w')
      file:write(wezterm.json_encode({ value = value }))
      file:close()
      os.rename('${result}.part', '${result}')
    end)`;
  await startWezterm({ folder, lua });
  await expect.poll(() => readFileSync(result, 'utf8'), { timeout: 15_000 }).toBeTruthy();
  return JSON.parse(readFileSync(result, 'utf8')).value;
}

const keysAfter = (options) => `
  local built = wezterm.config_builder()
  built.keys = { { key = 'x', mods = 'ALT', action = wezterm.action.Nop } }
  local names = {}
  for _, key in ipairs(alera.apply_to_config(built, ${options}).keys) do
    table.insert(names, key.mods .. ' ' .. key.key)
  end
  return names`;

describe.skipIf(!realWezterm)('the Lua module in a real server', () => {
  test.each([
    ['nil', ['CTRL|SHIFT G', 'CTRL|SHIFT E', 'CTRL|SHIFT A', 'CTRL|SHIFT J', 'ALT x']],
    ['{ keys = false }', ['ALT x']],
    [
      `{ keys = { regenerate = { key = 't', mods = 'LEADER' }, reset = { key = 'r', mods = 'ALT' }, ui = false } }`,
      ['LEADER t', 'CTRL|SHIFT E', 'ALT r', 'CTRL|SHIFT J', 'ALT x'],
    ],
    ['{ keys = { regen = false } }', 'alera-titles: keys.regen is not one of regenerate, rename, reset, ui and next'],
    [`{ keys = { ui = 'a' } }`, `alera-titles: keys.ui must be false or like { key = 'g', mods = 'LEADER' }`],
  ])('keys with the options %s', async (options, expected) => {
    expect(await evaluate(keysAfter(options))).toEqual(expected);
  });

  test('tab_title prefers the tab, and cuts by cells', async () => {
    const body = `
      local function title(text, width) return alera.tab_title({ tab_title = text, active_pane = { title = 'zsh' } }, width) end
      return { title(''), title('Fix login', 9), title('Fix login', 6), title('日本語の題', 6), title('Fix', 0) }`;
    expect(await evaluate(body)).toEqual(['zsh', 'Fix login', 'Fix l…', '日本…', '']);
  });

  test.each([
    ['echo "alera-titles: no agent runs in pane $3" >&2; exit 1', /^no agent runs in pane 0$/],
    ['echo "No agent is waiting" >&2', /^No agent is waiting$/],
    ['exit 1', /^The command failed/],
    ['', /\/no\/launcher.*No such file/],
  ])('the launcher %j leads to a toast', async (launcher, toast) => {
    expect(await evaluate(`press('regenerate'); return toasts`, { launcher })).toEqual([expect.stringMatching(toast)]);
  });

  test("labels come from terminal titles, and then from the watcher's file with no further event", async () => {
    const body = `
      local redraws = 0
      for method, value in pairs({ window_id = 0, is_focused = true, get_dimensions = {}, active_tab = pane:tab() }) do
        window[method] = function() return value end
      end
      window.active_key_table, window.active_pane = function() end, function() return pane end
      window.perform_action = function() redraws = redraws + 1 end
      window.effective_config = function() return { unix_domains = {} } end
      wezterm.gui = { gui_windows = function() return { window } end }
      alera.apply_to_config({})
      local function label() return alera.tab_title({ tab_id = 0, tab_title = 'agent' }, 12) end
      pane:tab():set_title('agent')
      pane:inject_output('\\27]2;✳ 修复登录 the 重定向循环\\7')
      wezterm.emit('update-status', window)
      local alone = label()
      local mailbox = os.getenv('WEZTERM_UNIX_SOCKET'):gsub('sock$', 'alera-titles-sock')
      wezterm.run_child_process({ 'mkdir', mailbox })
      local file = io.open(mailbox .. '/labels', 'w')
      file:write('[{"id":0,"title":"agent","label":{"mark":"◆","name":"Fix the login","forms":["Fix login"]}}]')
      file:close()
      while redraws < 2 do wezterm.sleep_ms(20) end
      return { alone, label() }`;
    expect(await evaluate(body)).toEqual(['修复登录', '◆ Fix login']);
  });

  test('success needs no toast', async () => {
    expect(await evaluate(`press('regenerate'); return #toasts`)).toBe(0);
  });

  test('a pane on another host is refused, since its number would name a local one', async () => {
    const body = `
      press('regenerate', { get_tty_name = function() end, get_domain_name = function() return 'SSH:far' end })
      return toasts`;
    expect(await evaluate(body, { launcher: 'exit 1' })).toEqual([expect.stringContaining('not on this machine')]);
  });
});
