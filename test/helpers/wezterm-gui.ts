import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, vi } from 'vitest';
import which from 'which';
import { eventually, isolatedEnv, realWezterm, startProgram, weztermClient, writeConfig } from './wezterm.ts';

export const hasGui =
  Boolean(realWezterm) &&
  existsSync(join(realWezterm, 'wezterm-gui')) &&
  ['Xvfb', 'xdotool'].every((program) => which.sync(program, { nothrow: true }));

/** The real GUI on a display of its own, with as bare a PATH as a desktop launcher gives. */
export async function startGui({ folder, lua, env = {}, args = ['start'] }) {
  const screen = startProgram('Xvfb', [
    '-displayfd',
    '1',
    '-screen',
    '0',
    '1000x700x24',
    '-nolisten',
    'tcp',
    '-fbdir',
    folder,
  ]);
  const display = await vi.waitUntil(() => /^\d+$/m.exec(screen.output()), { timeout: 15_000 });
  const guiEnv = isolatedEnv(folder, { ...env, DISPLAY: `:${display[0]}` });
  const painted = join(folder, 'focused');
  const config = writeConfig(
    join(folder, 'gui.lua'),
    `config.front_end = 'Software'
     config.enable_wayland = false
     config.use_ime = false
     config.automatically_reload_config = false
     wezterm.log_info('config loaded')
     local on = wezterm.on
     function wezterm.on(event, handler)
       on(event, event ~= 'format-tab-title' and handler or function(tab, ...)
         local text = handler(tab, ...)
         local file <close> = io.open('${folder}/drawn-' .. tab.tab_index, 'w')
         file:write(text or '-')
         return text
       end)
     end
     ${lua}
     wezterm.on('update-status', function(window)
       local file = io.open('${painted}', 'w')
       file:write(window:is_focused() and window:active_workspace() .. ' ' .. window:active_pane():pane_id() or '')
       file:close()
     end)`,
  );
  const gui = startProgram(join(realWezterm, 'wezterm-gui'), ['--config-file', config, ...args], {
    env: { ...guiEnv, PATH: '/usr/bin:/bin' },
    cwd: folder,
  });
  const client = weztermClient(realWezterm, join(folder, 'run', 'wezterm', `gui-sock-${gui.pid}`), guiEnv);
  const xdotool = (...words) => execa(which.sync('xdotool'), words, { env: guiEnv, extendEnv: false });
  /** The workspace and the GUI's own id of the pane that has the keyboard. */
  const focused = () => readFileSync(painted, 'utf8');
  await client.ready();
  // There is no window manager to hand out the focus.
  await eventually(async () => {
    await xdotool('search', '--onlyvisible', '--class', 'wezterm', 'windowfocus');
    if (!focused()) throw new Error(`no focus yet: ${gui.output()}`);
  });
  const pixels = () => readFileSync(join(folder, 'Xvfb_screen0'));
  return {
    ...client,
    ...gui,
    env: guiEnv,
    focused,
    /** Waits until `format-tab-title` has last given these for the first tabs. A dash stands for nil. */
    draws: (...texts) =>
      eventually(() =>
        expect(texts.map((_, index) => readFileSync(join(folder, `drawn-${index}`), 'utf8'))).toEqual(texts),
      ),
    press: (...keys) => xdotool('key', ...keys),
    /** The palette filters its list only when it is drawn, so each key waits for that. */
    pickFromPalette: async (word) => {
      for (const key of ['ctrl+shift+p', ...word]) {
        const before = pixels();
        await xdotool('key', key);
        await vi.waitUntil(() => !pixels().equals(before), { timeout: 15_000 });
      }
      await xdotool('key', 'Return');
    },
    write: (text) => xdotool('type', '--', text),
  };
}
