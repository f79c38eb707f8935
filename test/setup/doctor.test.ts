import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { createSandbox, createScene } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';
import { until } from '../helpers/wait.ts';
import { read } from './helpers.ts';

type Finding = { level: string; subject: string; message: string; fix?: string };

async function installedScene(options?: Parameters<typeof createScene>[0]) {
  const scene = await createScene(options);
  await scene.sandbox.cli(['install', 'claude', 'tmux']);
  /** What is not in order, one line each. */
  const complaints = async () => {
    const { findings } = JSON.parse((await scene.tmux.cli('%0', 'doctor', '--json')).stdout) as { findings: Finding[] };
    const lines = findings.map(({ level, subject, message, fix }) => `${level} ${subject}: ${message} -> ${fix}`);
    return lines.filter((line) => !/^(ok |note WezTerm config)/.test(line)).join('\n');
  };
  return { ...scene, complaints };
}

test('a sound install passes, and the output holds nothing private', async () => {
  const { sandbox, tmux, provider, titledAgent, complaints } = await installedScene();
  const agent = await titledAgent('Private merger plans');
  expect(await complaints()).toBe('');

  await tmux.run('rename-window', '-t', agent.pane, 'private-window', ';', 'rename-session', 'private-session');
  await tmux.run('bind', 'T', 'run', 'private-command');
  for (const args of [[], ['--json']]) {
    const { stdout, exitCode } = await tmux.cli('%0', 'doctor', ...args);
    expect(exitCode).toBe(0);
    expect(stdout).toContain('a test event reached the watcher');
    expect(stdout).toContain('it wrote a test title');
    expect(stdout).toContain('you renamed it');
    expect(stdout).not.toMatch(new RegExp(`private|redirect|${agent.session}|${sandbox.home}`, 'i'));
  }
  const calls = provider.calls().length;
  await tmux.cli('%0', 'doctor', '--no-provider');
  expect(provider.calls()).toHaveLength(calls);
  expect(await tmux.title(agent.pane)).toBe('Private merger plans');
});

test('before setup it says so, and starts nothing', async () => {
  const sandbox = createSandbox();
  const { stdout, exitCode } = await sandbox.cli(['doctor']);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/alera-titles\/hook is missing\n +-> Run `alera-titles setup`/);
  expect(await sandbox.watcherPid()).toBeUndefined();
});

type Scene = Awaited<ReturnType<typeof installedScene>>;
const SETTINGS = '.claude/settings.json';
const withoutLabels = (tmux: Tmux) => tmux.run('set', '-g', '@alera-labels', 'off');

test.each<[string, (scene: Scene) => unknown]>([
  ['our hook is missing from ~/.claude/settings.json', ({ sandbox }) => sandbox.write(SETTINGS, '{}')],
  ['incomplete or out of date', ({ sandbox }) => sandbox.write(SETTINGS, read(sandbox, SETTINGS).replace('Stop', 'X'))],
  ['it is turned off in the settings', ({ sandbox }) => sandbox.configure({ agents: { claude: { hooks: false } } })],
  ['generation is off', ({ sandbox }) => sandbox.configure({ enabled: false })],
  ['titles are made only when you ask', ({ sandbox }) => sandbox.configure({ autoGenerate: false })],
  ['it was stopped', ({ sandbox }) => sandbox.cli(['stop'])],
  ['hook is not executable', ({ sandbox }) => chmodSync(sandbox.managed.hook, 0o600)],
  ['hooks and keys cannot run', ({ sandbox }) => sandbox.write(sandbox.managed.launcher, '#!/bin/sh\nexit 127\n')],
  ['a test event did not reach', ({ sandbox }) => sandbox.write(sandbox.managed.hook, '#!/bin/sh\n')],
  [
    'our name format or hooks are not in place',
    // A watcher that has just started may still be setting the server up, and so put the hook back.
    ({ tmux, complaints }) =>
      until('the hook to stay away', () => tmux.run('set-hook', '-gu', 'window-linked[73]').then(complaints)),
  ],
  [
    'the theme shows the pane title',
    ({ tmux }) => withoutLabels(tmux).then(() => theme(tmux, '#I #{E:@theme_text}', '#T')),
  ],
  [
    'it was given one, as by `new-window -n`',
    async ({ tmux, titledAgent }) => titledAgent('Login loop', await tmux.newWindow('-n', 'editor')),
  ],
  [
    'its conversation began before the hooks ran',
    async ({ tmux }) => {
      const agent = await FakeAgent.launch(tmux, await tmux.newWindow());
      await agent.print('Rewriting the invoice exporter\nThe totals are now rounded per line');
    },
  ],
])('the step that it names mends: %s', async (cause, breakIt) => {
  const scene = await installedScene();
  await breakIt(scene);
  const complaints = await scene.complaints();
  expect(complaints).toContain(cause);
  const command = /`alera-titles (.+?)`/.exec(complaints)![1]!;
  await scene.tmux.cli('%0', ...command.split(' '), ...(command === 'setup' ? ['--yes'] : []));
  expect(await scene.complaints()).toBe('');
});

test.each<[string, (scene: Scene) => unknown]>([
  ['line 1 is not valid JSON', ({ sandbox }) => sandbox.write(SETTINGS, '{,')],
  ['generation is off: cannot use ~/.config', ({ sandbox }) => sandbox.write(sandbox.settingsFile, '{')],
  [
    'Remove "disableAllHooks"',
    ({ sandbox }) => sandbox.write(SETTINGS, read(sandbox, SETTINGS).replace('{', '{"disableAllHooks": true,')),
  ],
  [
    'it is not logged in (exit code 1) -> Log in to claude',
    (scene) => provide(scene, 'echo "Please run /login"; exit 1'),
  ],
  ['its reply was not a title', (scene) => provide(scene, 'true')],
  [
    '"claude" was not found on the PATH',
    async ({ provider, titledAgent }) => titledAgent('Login loop').then(() => rmSync(provider.program)),
  ],
  [
    'the command was not found',
    ({ sandbox }) => sandbox.configure({ provider: 'command', command: 'no-such-program' }),
  ],
  ['does not show window names', ({ tmux }) => tmux.run('set', '-g', 'window-status-format', '#I')],
  ['the theme does not show window names', ({ tmux }) => theme(tmux, '#I #{E:@theme_text}', '#{b:pane_current_path}')],
  ['the status line is off', ({ tmux }) => tmux.run('set', '-g', 'status', 'off')],
  ['prefix A is taken by a binding of yours', ({ tmux }) => tmux.run('bind', 'A', 'clock-mode')],
  [
    'a program renamed it (allow-rename is on)',
    async ({ tmux, titledAgent }) => {
      await withoutLabels(tmux);
      await tmux.run('set', '-g', 'allow-rename', 'on');
      const agent = await titledAgent('Login loop');
      await agent.print('\x1bkshell\x1b\\');
      await expect.poll(() => tmux.windowName(agent.pane)).toBe('shell');
    },
  ],
  [
    'an automatic-rename-format of its own',
    async ({ tmux, titledAgent }) => {
      await withoutLabels(tmux);
      await tmux.run('set', '-w', '-t', (await titledAgent('Login loop')).pane, 'automatic-rename-format', 'x');
    },
  ],
  [
    'an event found no pane just now: it has no terminal',
    async ({ sandbox, titledAgent }) => {
      const agent = await titledAgent('Login loop');
      const script = sandbox.write(
        'headless',
        `${agent.hookLine(agent.payload('SessionStart', { source: 'startup' }))}`,
      );
      sandbox.write(script, `${readFileSync(script, 'utf8')}touch ~/sent\nwhile [ -e ~/sent ]; do sleep 0.1; done\n`);
      await agent.run(
        `node -e 'require("child_process").spawn("sh", ["${script}"], { detached: true })' &\nuntil [ -e ~/sent ]; do sleep 0.02; done`,
      );
    },
  ],
])('it explains: %s', async (cause, breakIt) => {
  const scene = await installedScene();
  await breakIt(scene);
  expect(await scene.complaints()).toContain(cause);
});

test.each([
  ['note', 'session $0 has its own session-window-changed hook', ['set-hook', 'session-window-changed', 'set @x 1']],
  ['note', 'window @1 has its own pane-exited hook', ['set-hook', '-w', 'pane-exited', 'set @x 1']],
  ['note', 'pane %1 has its own pane-title-changed hook', ['set-hook', '-p', 'pane-title-changed', 'set @x 1']],
  ['note', 'session $0 has its own status-format, which shows no marks', ['set', 'status-format[0]', '#{W:#W }']],
  ['problem', 'session $0 has its own status-format, which shows no titles', ['set', 'status-format[0]', '#{W:#T }']],
  ['problem', 'session $0 has its own status-format, which shows no titles', ['set', 'status-format[1]', 'private']],
  [
    'problem',
    'window @1 has its own window-status-format, which shows no titles',
    ['set', 'window-status-format', '#I'],
  ],
])('it gives a %s, and the step that mends it, where %s', async (level, cause, [command, ...args]) => {
  const { tmux, titledAgent, complaints } = await installedScene();
  await titledAgent('Login loop');
  await titledAgent('CSV export');
  await tmux.run(command, '-t', '%1', ...args);
  const found = await complaints();
  expect(found.replace(/ tmux server \d+:/, '')).toContain(`${level} ${cause}`);
  expect(found).not.toMatch(/\n|private/);
  await tmux.run(.../`tmux (.+?)`/.exec(found)![1]!.replaceAll("'", '').split(' '));
  expect(await complaints()).toBe('');
});

test("a session's own options count only where an agent runs and they hide something", async () => {
  const { tmux, titledAgent, complaints } = await installedScene();
  const { pane } = await titledAgent('Login loop');
  await tmux.run('set', '-t', pane, 'window-status-format', '#I #T', ';', 'set', '-t', pane, 'status-left', 'x');
  const scratch = await tmux.run('new-session', '-d', '-P', '-F', '#{pane_id}');
  await tmux.run('set', '-t', scratch, 'status', 'off');
  expect(await complaints()).toBe('');
  await titledAgent('CSV export', scratch);
  expect(await complaints()).toMatch(/^note .*: the status line is off in session \$1 -> [^\n]*$/);
});

test("a window's own format may take the name from an option of its session", async () => {
  const { tmux, titledAgent, complaints } = await installedScene();
  const { pane } = await titledAgent('Login loop');
  await tmux.run('set', '-w', '-t', pane, 'window-status-format', '#I #{E:@mine}');
  expect(await complaints()).toContain('shows no titles -> Put #W in it');
  await tmux.run('set', '-t', pane, '@mine', '#W');
  expect(await complaints()).toBe('');
});

test.each(['-g', '-t%0'])('a status line that is off (%s) is no complaint once borders show titles', async (level) => {
  const { tmux, titledAgent, complaints } = await installedScene();
  await titledAgent('Login loop');
  await tmux.run('set', level, 'status', 'off');
  expect(await complaints()).toContain('set -g @alera-pane-borders top');
  await tmux.run('set', '-g', '@alera-pane-borders', 'top');
  await tmux.cli('%0', 'watch', '--daemon');
  await expect.poll(complaints).toBe('');
});

test('an agent with no title is a problem for doctor and setup, unless it has had no task yet', async () => {
  const { sandbox, tmux, complaints } = await installedScene();
  const agent = await FakeAgent.launch(tmux, await tmux.newWindow());
  await agent.start();
  expect(await complaints()).toBe('');
  expect((await tmux.cli('%0', 'setup', '--yes')).stdout).toContain('Ready.');

  await agent.start('resume');
  expect(await complaints()).toMatch(/^problem pane %1 \(claude\): no title: its conversation began before/);
  expect((await tmux.cli('%0', 'setup', '--yes')).stdout).toMatch(/^(?![^]*Ready)[^]*regenerate --pane %1/);
  await agent.kill();

  await FakeAgent.launch(tmux, await tmux.newWindow(), { env: { CLAUDE_CONFIG_DIR: `${sandbox.home}/second` } });
  expect(await complaints()).toMatch(/^problem pane %2 .*our hook is missing from ~\/second\/settings.json/);
});

test('a title that tmux has lost is a problem', async () => {
  const { tmux, titledAgent, complaints } = await installedScene();
  await tmux.run('set', '-pu', '-t', (await titledAgent('Login loop')).pane, '@alera_name');
  expect(await complaints()).toContain('its title is missing from tmux');
});

test("Codex's hooks count only once they are approved", async () => {
  const { sandbox, complaints } = await installedScene({ settings: { provider: 'builtin' } });
  await sandbox.cli(['install', 'codex']);
  expect(await complaints()).toMatch(/^problem Codex: our hooks are not approved yet -> Start `codex`/);
});

test('with several servers, the step names the pane so that it cannot reach another', async () => {
  const { sandbox, tmux, complaints, titledAgent } = await installedScene();
  await titledAgent('Login loop', '%0');
  await tmux.run('rename-window', '-t', '%0', 'mine');
  const other = await Tmux.start(sandbox, { name: 'other' });
  await other.run('rename-window', '-t', '%0', 'theirs');
  await sandbox.watch(other.env());
  await other.cli('%0', .../`alera-titles (.+?)`/.exec(await complaints())![1]!.split(' '));
  expect([await tmux.windowName('%0'), await other.windowName('%0')]).toEqual(['Login loop', 'theirs']);
});

test('a theme that reaches the window name through an option of its own is no fault', async () => {
  const { tmux, complaints } = await installedScene();
  await theme(tmux, '#I #{E:@theme_text}', '#W');
  expect(await complaints()).toBe('');
});

async function theme(tmux: Scene['tmux'], format: string, text: string) {
  await tmux.run('set', '-g', '@theme_text', text);
  for (const option of ['window-status-format', 'window-status-current-format'])
    await tmux.run('set', '-g', option, format);
}

function provide({ sandbox, provider }: Scene, script: string) {
  rmSync(provider.program);
  sandbox.write(provider.program, `#!/bin/sh\n${script}\n`, 0o755);
}
