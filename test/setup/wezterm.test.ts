import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { FakeProvider } from '../helpers/fake-provider.ts';
import { createSandbox } from '../helpers/scene.ts';
import { startWezterm } from '../helpers/wezterm.ts';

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
