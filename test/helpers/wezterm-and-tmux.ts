import { join } from 'node:path';
import { tmux } from '../../src/multiplexers/tmux/index.ts';
import { wezterm } from '../../src/multiplexers/wezterm/index.ts';
import { Tmux } from './tmux.ts';
import { startWezterm } from './wezterm.ts';

/** The same user actions in each multiplexer. */
export const drivers = [
  { kind: tmux, start: driveTmux },
  { kind: wezterm, start: driveWezterm },
];

async function driveTmux(sandbox, name) {
  // A fixed automatic name, as the default follows whatever program runs.
  const server = await Tmux.start(sandbox, { name, config: 'set -g automatic-rename-format unnamed' });
  return {
    env: (pane) => server.env(pane),
    newWindow: () => server.newWindow(),
    split: (pane) => server.split(pane),
    moveOut: (pane) => server.run('break-pane', '-d', '-s', pane),
    close: (pane) => server.run('kill-pane', '-t', pane),
    activate: (pane) => server.run('select-pane', '-t', pane),
    isActive: async (pane) => (await server.format(pane, '#{pane_active}')) === '1',
    type: (pane, line) => server.type(pane, line),
    name: async (pane) => (await server.windowName(pane)).replace(/^unnamed$/, ''),
    rename: (pane, text) => server.run('rename-window', '-t', pane, text),
    stop: () => server.kill(),
  };
}

async function driveWezterm(sandbox, name) {
  const server = await startWezterm({ env: sandbox.env, folder: join(sandbox.root, name) });
  return {
    env: (pane) => ({ ...server.variables, WEZTERM_PANE: pane }),
    newWindow: () => server.newTab(),
    split: (pane) => server.split(pane),
    moveOut: (pane) => server.cli('move-pane-to-new-tab', '--pane-id', pane),
    close: (pane) => server.cli('kill-pane', '--pane-id', pane),
    activate: (pane) => server.cli('activate-pane', '--pane-id', pane),
    isActive: async (pane) => (await server.listed(pane)).is_active,
    type: server.type,
    name: server.tabTitle,
    rename: server.renameTab,
    stop: server.stop,
  };
}
