import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { FakeProvider } from '../helpers/fake-provider.ts';
import { createSandbox } from '../helpers/scene.ts';
import { realWezterm, startWezterm } from '../helpers/wezterm.ts';

test('in WezTerm: setup, a titled tab, a clean doctor, and an uninstall from outside that clears only our title', async () => {
  const sandbox = createSandbox();
  new FakeProvider(sandbox);
  const wezterm = await startWezterm({ env: sandbox.env, folder: join(sandbox.root, 'wezterm') });
  const [pane, named] = [await wezterm.newTab(), await wezterm.newTab()];
  await wezterm.renameTab(named, 'mine');
  const inside = { env: { ...wezterm.variables, WEZTERM_PANE: '0' } };
  expect((await sandbox.cli(['setup', '--yes'], inside)).stdout).toContain('.apply_to_config(config)');

  const agent = await FakeAgent.launch({ sandbox, type: wezterm.type }, pane);
  await agent.start();
  await agent.prompt('Fix the login redirect loop');
  await expect.poll(() => wezterm.tabTitle(pane)).toBe('Model title');
  const { stdout, exitCode } = await sandbox.cli(['doctor'], inside);
  expect(exitCode).toBe(0);
  expect(stdout).toContain(`wezterm server: it answers\nok      pane ${pane} (claude): it has a generated title`);
  expect(stdout).toContain('WezTerm config: it does not load our module');

  expect((await sandbox.cli(['uninstall'])).exitCode).toBe(0);
  expect([await wezterm.tabTitle(pane), await wezterm.tabTitle(named)]).toEqual(['', 'mine']);
});

const lineIn = ({ stdout }) => /local has_alera.*/.exec(stdout)[0];

test.runIf(realWezterm)('the line that install prints loads the module, and does no harm once it is gone', async () => {
  const sandbox = createSandbox();
  const line = lineIn(await sandbox.cli(['install', 'wezterm']));
  expect(line).toContain('.home_dir');
  const lua = `${line}\nwezterm.log_info('loaded:', has_alera, #(config.keys or {}))`;
  const start = (name) => startWezterm({ env: sandbox.env, folder: join(sandbox.root, name), lua });
  const installed = await start('installed');
  await expect.poll(() => installed.output()).toContain('loaded: true 4');
  await sandbox.cli(['uninstall', 'wezterm']);
  const uninstalled = await start('uninstalled');
  await expect.poll(() => uninstalled.output()).toContain('loaded: false 0');
});

test('in WSL, the line names the module as Windows sees it', async () => {
  const sandbox = createSandbox();
  const line = lineIn(await sandbox.cli(['install', 'wezterm'], { env: { WSL_DISTRO_NAME: 'Ubuntu-24.04' } }));
  const path = JSON.parse(/pcall\(dofile, (".*?")\)/.exec(line)[1]);
  expect(path).toBe(`//wsl$/Ubuntu-24.04${sandbox.managed.folder}/wezterm.lua`.replaceAll('/', '\\'));
});
