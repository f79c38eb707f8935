import { expect, test } from 'vitest';
import { eventually, realWezterm, startWezterm } from '../../helpers/wezterm.ts';

const RECORDING = '../../fixtures/wezterm/cli.json';

// To record again: put WezTerm on PATH and run `npx vitest run recorded -t real --update`.
test.skipIf(!realWezterm)('the real program prints what was recorded', async () => {
  await expect(await transcript(await startWezterm({ real: true }))).toMatchFileSnapshot(RECORDING);
});

test('the stand-in prints what was recorded', async () => {
  const { default: recording } = await import(RECORDING);
  expect(JSON.parse(await transcript(await startWezterm({ real: false })))).toEqual(recording);
});

/** Every command and failure that the product or its tests depend on. */
async function transcript(server) {
  const steps = [];
  const record = async (...args) => {
    const { exitCode, stdout, stderr } = await server.attempt(...args);
    const output = args[0] === 'list' && stdout ? JSON.parse(stdout).map(usedFields) : stdout.replace(/ +$/gm, '');
    const error = exitCode === 2 ? 'usage' : stderr.replace(/^[\d:.]+\s+/, '');
    steps.push({ args, exitCode, output, error });
  };
  const list = () => record('list', '--format', 'json');
  const printing = async (id, format) => {
    const program = `printf '\\033]2;inner\\007${format}END'; exec cat`;
    await record('spawn', '--pane-id', '0', '--cwd', server.folder, '--', '/bin/sh', '-c', program);
    await eventually(async () => expect(await server.screen(id)).toContain('END'));
  };

  await printing('1', `${Array.from({ length: 30 }, (_, line) => `${line}\\n`).join('')}%0100d\\n日本語\\n`);
  await record('get-text', '--pane-id', '1', '--start-line=-3', '--end-line=23');
  await record('get-text', '--pane-id', '1', '--start-line=-500', '--end-line=23');
  await printing('2', `${'main\\n'.repeat(30)}\\033[?1049h\\033[Halternate\\n`);
  await record('get-text', '--pane-id', '2', '--start-line=-500', '--end-line=23');
  await record('split-pane', '--pane-id', '1', '--cwd', server.folder, '--', 'cat');
  await record('set-tab-title', '--tab-id', '1', '--', '-x "日本語" #{a}; $HOME');
  await list();
  await record('activate-pane', '--pane-id', '1');
  await list();
  await record('list-clients', '--format', 'json');
  await record('move-pane-to-new-tab', '--pane-id', '3');
  await record('kill-pane', '--pane-id', '2');
  await list();
  await record('set-tab-title', '--tab-id', '1', '--', '');
  await list();
  await record('split-pane', '--pane-id', '1', '--cwd', server.folder, '--', 'cat');
  await record('zoom-pane', '--pane-id', '4', '--zoom');
  await list();
  await record('set-tab-title', '--tab-id', '1', '-x');
  await record('set-tab-title', '--tab-id', '99', '--', 'title');
  await record('get-text', '--pane-id', '99');
  await record('activate-pane', '--pane-id', '99');
  await server.stop();
  await list();
  return `${JSON.stringify(steps, null, 2).replaceAll(server.folder, '/folder')}\n`;
}

function usedFields(pane) {
  const { window_id, tab_id, pane_id, workspace, size, title, cwd, tab_title, is_active, is_zoomed, tty_name } = pane;
  // Until a program sets a title, each terminal makes up its own.
  const setTitle = title === 'inner' ? title : typeof title;
  const tty = tty_name.replace(/^\/dev\/(?:pts\/|ttys)\d+$/, 'a terminal device');
  // Builds after 20240203 add a slash.
  const folder = cwd.replace(/\/$/, '');
  const place = { window_id, tab_id, pane_id, workspace };
  return { ...place, cols: size.cols, title: setTitle, cwd: folder, tab_title, is_active, is_zoomed, tty };
}
