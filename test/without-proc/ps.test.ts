import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packageRoot } from '../../src/package.ts';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { createScene } from '../helpers/scene.ts';
import { until } from '../helpers/wait.ts';
import { simulatesMac } from '../helpers/without-proc.ts';

const TASK = 'Backfill the orders table';

describe.runIf(simulatesMac)('with the stand-in ps', () => {
  test.each(['hangs', 'fails'] as const)('while it %s, titles stay and no event is lost', async (how) => {
    const { sandbox, tmux, provider, titledAgent } = await createScene();
    const known = await titledAgent('Login loop');
    const newcomer = await FakeAgent.launch(tmux, await tmux.newWindow());
    const mend = sandbox.system!.breakPs(how);
    const before = sandbox.system!.calls();
    await newcomer.start();
    await newcomer.prompt(TASK);
    await until('a call of ps', () => sandbox.system!.calls() > before + 2);

    await known.event('PermissionRequest');
    await expect.poll(() => tmux.format(known.pane, '#{@alera_title} #{@alera_state}')).toBe('Login loop waiting');
    provider.reply('Orders');
    mend();
    await expect.poll(() => tmux.title(newcomer.pane)).toBe('Orders');
    expect(await tmux.title(known.pane)).toBe('Login loop');
  });

  test('a watcher that starts while it fails keeps the titles, and still notices a death', async () => {
    const { sandbox, tmux, tab, titledAgent } = await createScene();
    const agent = await titledAgent('Login loop');
    await sandbox.killWatcher();
    sandbox.system!.breakPs('fails');
    await sandbox.watch();
    expect(await tab(agent.pane)).toMatchObject({ title: 'Login loop' });
    await agent.kill();
    await expect.poll(() => tmux.title(agent.pane)).toBe('');
  });

  test("a notification gets the agent's variables, and runs neither `ps` nor `lsof` for them", async () => {
    const { sandbox, tmux, tab } = await createScene({
      settings: { autoGenerate: false, notify: 'command', notifyCommand: 'echo "$DESKTOP" >told' },
    });
    const told = sandbox.write('told', '');
    const agent = await FakeAgent.launch(tmux, await tmux.newWindow(), { env: { DESKTOP: 'of the agent' } });
    await agent.prompt(TASK);
    await expect.poll(() => tab(agent.pane)).toMatchObject({ state: 'working' });
    const before = sandbox.system!.calls();
    await agent.event('Stop');
    await expect.poll(() => readFileSync(told, 'utf8')).toBe('of the agent\n');
    expect(sandbox.system!.calls()).toBe(before);
  });

  test("it is not run for a known agent's events, for `list`, or to notice a death", async () => {
    const { sandbox, tmux, provider, titledAgent } = await createScene();
    const [agent, other] = [await titledAgent('Login loop'), await titledAgent('Other')];
    // The history looks once at each new agent, and answers only after that.
    await sandbox.cli(['history']);
    const before = sandbox.system!.calls();
    expect(before).toBeGreaterThan(0);
    for (const event of ['PreToolUse', 'PostToolUse', 'Stop']) await agent.event(event).then(() => sandbox.tabs());
    provider.reply('Orders');
    await agent.start('clear');
    await agent.prompt(TASK);
    await expect.poll(() => tmux.title(agent.pane)).toBe('Orders');
    await other.kill();
    await expect.poll(() => tmux.title(other.pane)).toBe('');
    expect(sandbox.system!.calls()).toBe(before);
  });
});

test('an event from a wrapper script that has exited reaches its pane', async () => {
  const { sandbox, tmux } = await createScene();
  await sandbox.killWatcher();
  const agent = await FakeAgent.launch(tmux, await tmux.newWindow(), { name: 'mine' });
  const script = `#!/bin/sh\necho '{"prompt":"${TASK}"}' | ${sandbox.managed.hook} mine\n:\n`;
  await agent.run(sandbox.write('forward', script, 0o700));
  await expect.poll(() => tmux.title(agent.pane)).toMatch(/orders/i);
});

test('an agent is known by its name under a path with spaces and accents', async () => {
  const { sandbox, tmux, tab } = await createScene();
  const program = sandbox.write('Library/Application Support/fnm é/codex', '#!/bin/sh\necho ready; read -r _\n', 0o755);
  await tmux.type('%0', `'${program}' --search`);
  await expect.poll(() => tmux.screen('%0')).toMatch(/^ready/m);
  await sandbox.watch(tmux.env());
  expect(await tab('%0')).toMatchObject({ agent: 'codex' });
});

test('no code of the watcher, the commands, the shell or a plugin reaches /proc past the switch', () => {
  const filesIn = (folder: string) =>
    readdirSync(join(packageRoot, folder), { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
  const sources = ['src', 'shell-hooks'].flatMap(filesIn).filter((file) => /\.\w+$/.test(file));
  const namesProc = (line: string) => !/^\s*(#|\/?\*|\/\/)/.test(line) && /(^|[\s'"`<=])\/proc\b/.test(line);
  expect(sources.filter((file) => readFileSync(join(packageRoot, file), 'utf8').split('\n').some(namesProc))).toEqual(
    [],
  );
});
