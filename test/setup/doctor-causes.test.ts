import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { createSandbox, createScene } from '../helpers/scene.ts';

test('while generation is off, that is the cause of a missing title, and regenerate is advised only afterwards', async () => {
  const { sandbox, tmux } = await createScene({ settings: { enabled: false } });
  const agent = await FakeAgent.launch(tmux, await tmux.newWindow());
  await agent.start();
  await agent.prompt('Fix the login redirect loop');
  await sandbox.tabs();
  const doctor = async () => (await tmux.cli('%0', 'doctor', '--no-provider')).stdout;

  for (const settings of ['{"enabled": false}', '{"broken": ']) {
    sandbox.write(sandbox.settingsFile, settings);
    const findings = await doctor();
    expect(findings).toContain('pane %1 (claude): no title, as generation is off');
    expect(findings).not.toContain('regenerate --pane');
  }
  sandbox.configure({});
  expect(await doctor()).toMatch(/while titles were off\n +-> Run `alera-titles regenerate --pane %1`/);
});

test("a shell with no hook is described by the user's start-up file", async () => {
  const sandbox = createSandbox();
  sandbox.env.SHELL = '/bin/zsh';
  expect((await sandbox.cli(['doctor'])).stdout).toContain('zsh config: our hook is missing from ~/.zshrc');
});
