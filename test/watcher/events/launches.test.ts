import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FakeAgent } from '../../helpers/fake-agent.ts';
import { createScene } from '../../helpers/scene.ts';
import { until } from '../../helpers/wait.ts';
import { seesProc } from '../../helpers/without-proc.ts';

/** A line-based agent with no hooks. */
const CHAT = `#!/bin/sh
echo $$ >~/agent.pid
echo 'Aider v0.86.1'; echo 'Main model: stand-in with diff edit format'
[ -z "$1" ] || { echo "> $1"; echo 'I will look into that now.'; }
while printf '> ' && read -r line; do echo 'I will look into that now.'; done
`;
const TASK = 'Backfill the orders table';

async function shellScene(shell: string, settings: object = {}) {
  const scene = await createScene({ settings: { provider: 'command', command: 'claude', ...settings } });
  const { sandbox, tmux, tab } = scene;
  sandbox.write(join(sandbox.bin, 'aider'), CHAT, 0o700);
  sandbox.write('.local/share/fish/generated_completions/none', '');
  expect(await sandbox.cli(['install', shell])).toMatchObject({ exitCode: 0 });
  const pane = await tmux.newWindow(`exec ${shell}`);
  const pidFile = join(sandbox.home, 'agent.pid');

  async function start(line = 'aider') {
    rmSync(pidFile, { force: true });
    await tmux.type(pane, line);
    const pid = await until('the agent', () => Number(existsSync(pidFile) && readFileSync(pidFile, 'utf8')));
    await expect.poll(async () => (await tab(pane))?.agent).toBe('aider');
    return pid;
  }
  /** Returns once the shell has come back to its prompt after the line. */
  async function finish(line: string) {
    const mark = join(sandbox.root, 'mark');
    rmSync(mark, { force: true });
    await tmux.type(pane, line);
    await tmux.type(pane, `echo >${mark}`);
    await until('the shell', () => existsSync(mark));
  }
  const titled = (title: string) => expect.poll(() => tmux.title(pane)).toBe(title);
  return { ...scene, pane, start, finish, titled };
}

describe.each(['bash', 'zsh', 'fish'])('in %s', (shell) => {
  test('an agent with no hooks gets one title from its output, keeps it over Ctrl-Z, and loses it on exit', async () => {
    const { tmux, provider, pane, tab, start, finish, titled } = await shellScene(shell);
    await finish('echo Audit the staging certificates');
    await start();
    await tmux.type(pane, TASK);
    await titled('Model title');
    const { request } = await provider.call(1);
    expect(request).toContain(TASK);
    expect(request).not.toContain('certificates');

    await tmux.keys(pane, 'C-z');
    await expect.poll(() => tmux.format(pane, '#{pane_current_command}')).toBe(shell);
    await finish('true');
    expect(await tab(pane)).toMatchObject({ title: 'Model title' });
    await tmux.type(pane, 'fg');
    await expect.poll(() => tmux.format(pane, '#{pane_current_command}')).toBe('sh');
    await tmux.type(pane, 'Now write the release notes');
    await tmux.keys(pane, 'C-d');
    await titled('');
    expect(provider.calls()).toHaveLength(1);
  });

  test('the output of an earlier command on the line is not the task', async () => {
    const { sandbox, tmux, provider, pane, start, titled } = await shellScene(shell);
    const build = '#!/bin/sh\nfor i in $(seq 40); do echo compiling module number $i of the kernel; sleep 0.04; done\n';
    sandbox.write(join(sandbox.bin, 'make'), build, 0o700);
    // A banner that we know would mark the spot by itself.
    sandbox.write(join(sandbox.bin, 'aider'), CHAT.replace('Aider v0.86.1', 'Good morning'));
    await start('make && aider');
    await tmux.type(pane, TASK);
    await titled('Model title');
    expect((await provider.call(1)).request).toContain(TASK);
    expect((await provider.call(1)).request).not.toContain('kernel');
  });
});

test('a banner and a greeting spend nothing, and the default provider needs no model', async () => {
  const { tmux, provider, pane, start } = await shellScene('bash', { provider: 'auto' });
  await start();
  await tmux.type(pane, 'hello');
  await tmux.type(pane, TASK);
  await expect.poll(() => tmux.windowName(pane)).toMatch(/orders table/i);
  expect(provider.calls()).toEqual([]);
});

test("a task that shows at once is titled, and a second run does not get the first one's", async () => {
  const { tmux, provider, pane, start, titled } = await shellScene('bash');
  await start(`aider '${TASK}'`);
  await titled('Model title');
  await tmux.keys(pane, 'C-d');
  await titled('');
  await start();
  await tmux.type(pane, 'Write the release notes');
  const { request } = await provider.call(2);
  expect(request).toContain('release notes');
  expect(request).not.toContain('orders');
});

test('a kill is noticed though the shell is still busy', async () => {
  const { start, titled } = await shellScene('zsh');
  const pid = await start(`aider '${TASK}'; sleep 600`);
  await titled('Model title');
  process.kill(pid, 'SIGKILL');
  await titled('');
});

test('a wrapper that turns into another program counts as the agent', async () => {
  const { sandbox, tmux, pane, start, titled } = await shellScene('bash');
  sandbox.write(join(sandbox.bin, 'chat'), CHAT, 0o700);
  sandbox.write(join(sandbox.bin, 'aider'), '#!/bin/sh\nexec chat\n');
  await start();
  await tmux.type(pane, TASK);
  await titled('Model title');
});

test('a command that is over at once takes nothing from a suspended agent', async () => {
  const { sandbox, tmux, pane, tab, start, finish, titled } = await shellScene('bash');
  sandbox.write(join(sandbox.bin, 'goose'), '#!/bin/sh\nsleep 0.2\n', 0o700);
  await start(`aider '${TASK}'`);
  await titled('Model title');
  await tmux.keys(pane, 'C-z');
  await finish('goose --version');
  expect(await tab(pane)).toMatchObject({ agent: 'aider', title: 'Model title' });
});

test('an agent whose hooks are installed is left to them, and one without them is not', async () => {
  const { sandbox, tmux, provider, pane, tab } = await shellScene('bash');
  await sandbox.cli(['install', 'claude']);
  const hooked = await FakeAgent.launch(tmux, pane);
  await hooked.print(`> ${TASK}\nI will look into that now.`);

  const elsewhere = { CLAUDE_CONFIG_DIR: join(sandbox.home, 'no-hooks') };
  // Without /proc, only the shell's variables are known of an agent that runs no hook.
  const exported = seesProc ? [] : ['-e', `CLAUDE_CONFIG_DIR=${elsewhere.CLAUDE_CONFIG_DIR}`];
  const hookless = await FakeAgent.launch(tmux, await tmux.newWindow(...exported, 'exec bash'), { env: elsewhere });
  await hookless.print('> Write the release notes\nI will look into that now.');
  const { request, env } = await provider.call(1);
  expect(request).toContain('release notes');
  expect(env).toContain('no-hooks');
  expect(await tab(pane)).toBeUndefined();
});

test('an agent that was uninstalled is not titled from its output', async () => {
  const { sandbox, tmux, provider, pane, tab } = await shellScene('bash');
  await sandbox.cli(['install', 'claude']);
  await sandbox.cli(['uninstall', 'claude']);
  await (await FakeAgent.launch(tmux, pane)).print(`> ${TASK}\nI will look into that now.`);

  const other = await FakeAgent.launch(tmux, await tmux.newWindow('exec bash'), { name: 'goose' });
  await other.print('> Write the release notes\nI will look into that now.');
  expect((await provider.call(1)).request).toContain('release notes');
  expect(await tab(pane)).toBeUndefined();
});

test("a launch that arrives after the agent's own start changes nothing", async () => {
  const { tab, provider, titledAgent } = await createScene();
  const agent = await titledAgent('Login redirect loop');
  const before = await tab(agent.pane);
  await agent.send({}, { args: ['claude', 'launch'] });
  await agent.send({}, { args: ['claude', 'exit'] });
  expect(await tab(agent.pane)).toEqual(before);
  expect(provider.calls()).toHaveLength(1);
});

describe('a launched agent that turns out to speak the generic contract', () => {
  async function launched() {
    const scene = await shellScene('bash');
    const agent = await FakeAgent.launch(scene.tmux, scene.pane, { name: 'goose' });
    await expect.poll(() => scene.tab(scene.pane)).toMatchObject({ agent: 'goose' });
    return { ...scene, agent };
  }

  test('is titled from its first prompt, though it sends no start', async () => {
    const { agent, provider, titled } = await launched();
    await agent.prompt(TASK);
    await titled('Model title');
    expect((await provider.call(1)).request).toContain('<first_prompt>');
  });

  test('keeps its title when it runs another agent', async () => {
    const { agent, pane, tab, titled } = await launched();
    await agent.print(`> ${TASK}\nI will look into that now.`);
    await titled('Model title');
    const start = agent.hookLine(agent.payload('SessionStart', { source: 'startup' }), { args: ['claude'] });
    const sent = join(agent.folder, 'sent');
    // The last `:` keeps the shell from turning into `sleep`, during which it would look like a wrapper that ends.
    await agent.run(`(${start} : >${sent}; sleep 600; :) &`);
    await until('the nested start', () => existsSync(sent));
    expect(await tab(pane)).toMatchObject({ agent: 'goose', title: 'Model title' });
  });

  test('gets no second title for the conversation that its screen showed', async () => {
    const { agent, provider, pane, tab, titled } = await launched();
    await agent.print(`> ${TASK}\nI will look into that now.`);
    await titled('Model title');
    await agent.start();
    await agent.prompt(TASK);
    expect(await tab(pane)).toMatchObject({ title: 'Model title', source: 'generated', state: 'working' });
    expect(provider.calls()).toHaveLength(1);

    await agent.start();
    await titled('');
  });
});
