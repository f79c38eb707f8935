import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { packageRoot } from '../../src/package.ts';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { CLI, type Sandbox } from '../helpers/sandbox.ts';
import { createSandbox } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';
import { until } from '../helpers/wait.ts';
import { newTask, ticketProvider } from './support.ts';

/** Makes no request while it waits, since a request has the watcher read its inbox and settings. */
async function expectChangesToBeNoticed(sandbox: Sandbox, tmux: Tmux) {
  const client = await sandbox.client();
  await client.request('tabs.subscribe');
  client.onSettingsChange = vi.fn();
  sandbox.configure(ticketProvider());
  await expect.poll(() => client.onSettingsChange).toHaveBeenCalled();

  const agent = await FakeAgent.launch(tmux, '%0');
  await agent.run(newTask(agent, 1));
  await expect.poll(() => tmux.windowName('%0')).toBe('Solved JOB-1');
  rmSync(sandbox.state.inbox, { recursive: true });
  await expect.poll(() => sandbox.log()).toContain('written again');
  await agent.run(newTask(agent, 2));
  await expect.poll(() => tmux.windowName('%0')).toBe('Solved JOB-2');
}

// These limits are those of the new user namespace, not the machine's.
const limit = (name: string, count: number) => `echo ${count} >/proc/sys/user/max_inotify_${name}`;
const canLimit = spawnSync('unshare', ['-r', 'sh', '-c', limit('watches', 0)]).status === 0;

test.runIf(canLimit).each([
  ['watches', 0],
  ['watches', 1],
  ['instances', 0],
])('titles and settings go on when inotify %s are limited to %d', async (name, count) => {
  const sandbox = createSandbox();
  const tmux = await Tmux.start(sandbox);
  const script = `${limit(name, count)} && exec env -i "$@" ${process.execPath} ${CLI} watch --daemon`;
  const variables = Object.entries(sandbox.env).map((pair) => pair.join('='));
  await execa('unshare', ['-r', 'sh', '-c', script, 'sh', ...variables]);
  await expectChangesToBeNoticed(sandbox, tmux);
  expect(sandbox.log()).toContain('no file watches left');
});

test.each([
  ['CORP\\me', true],
  ['[a]*{b,c}?(d)!', false],
])('titles and settings go on in the home folder %s, and a timer is used only if need be', async (name, polls) => {
  const sandbox = createSandbox();
  sandbox.env.HOME = join(sandbox.root, name);
  mkdirSync(sandbox.env.HOME);
  const tmux = await Tmux.start(sandbox);
  await sandbox.watch();
  await expectChangesToBeNoticed(sandbox, tmux);
  expect(sandbox.log().includes('the settings are checked on a timer')).toBe(polls);
  expect(sandbox.log()).not.toContain('the inbox is checked on a timer');
});

test('doctor tells when the watcher answers but notices no event, or reads other settings', async () => {
  const sandbox = createSandbox();
  await sandbox.cli(['install', 'claude']);
  const deaf = sandbox.write(
    'deaf.cjs',
    `const { EventEmitter } = require('node:events');
    require('node:fs').watch = () => Object.assign(new EventEmitter(), { close() {} });`,
  );
  const watcher = execa(process.execPath, ['-r', deaf, join(packageRoot, 'dist/daemon.js')], {
    env: sandbox.env,
    extendEnv: false,
    reject: false,
  });
  sandbox.onDispose(() => watcher);
  await until('the watcher', () => sandbox.watcherPid());
  const record = join(sandbox.managed.folder, 'install.json');
  const install = JSON.parse(readFileSync(record, 'utf8'));
  sandbox.write(record, JSON.stringify({ ...install, config: sandbox.project }));

  const { stdout, exitCode } = await sandbox.cli(['doctor', '--no-provider']);
  expect(stdout).toMatch(/problem watcher: it does not notice new events/);
  expect(stdout).toMatch(/problem settings: the watcher reads ~\/.config\/.*, not ~\/project\//);
  expect(exitCode).toBe(1);
});
