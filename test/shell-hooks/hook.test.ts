import { existsSync, mkdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa, execaSync } from 'execa';
import { expect, test } from 'vitest';
import { hookCommand } from '../../src/agents/shared/hook-command.ts';
import { readText } from '../../src/system/files.ts';
import type { Sandbox } from '../helpers/sandbox.ts';
import { createSandbox } from '../helpers/scene.ts';
import { until, whileStopped } from '../helpers/wait.ts';

/** The hook in place with no watcher, and a launcher that only counts its runs. */
async function withoutWatcher() {
  const sandbox = createSandbox();
  await sandbox.watch();
  await sandbox.killWatcher();
  sandbox.write(sandbox.managed.launcher, '#!/bin/sh\necho "$*" >>~/launched');
  const hook = (input = '{}', { shell = 'sh', env = {} } = {}) =>
    execa(shell, ['-c', hookCommand(sandbox.managed.hook, 'claude')], {
      env: { ...sandbox.env, ...env },
      extendEnv: false,
      input,
      all: true,
    });
  const events = () => sandbox.inboxFiles();
  const launched = () => existsSync(join(sandbox.home, 'launched'));
  return { sandbox, hook, events, launched };
}

test.each(['sh', 'bash', 'zsh', 'fish'])(
  'run by %s it keeps the event privately, silently and without keys',
  async (shell) => {
    const { hook, events, launched } = await withoutWatcher();
    expect(await hook('{"a":1}', { shell, env: { ANTHROPIC_API_KEY: 'sk-secret' } })).toMatchObject({
      all: '',
      exitCode: 0,
    });
    const [file, ...others] = events();
    expect(others).toEqual([]);
    expect(statSync(file!).mode & 0o777).toBe(0o600);
    expect(readFileSync(file!, 'utf8')).toMatch(new RegExp(`^1\0claude\0\0${process.pid}\0.*\\{"a":1\\}$`, 's'));
    expect(readFileSync(file!, 'utf8')).not.toContain('sk-secret');
    await expect.poll(launched).toBe(true);
  },
);

test('it does not wait for a launcher that hangs', async () => {
  const { sandbox, hook } = await withoutWatcher();
  sandbox.write(sandbox.managed.launcher, `#!/bin/sh\nwhile [ -d ${sandbox.root} ]; do sleep 0.1; done`);
  expect((await hook()).exitCode).toBe(0);
});

test('it exits 0 in silence when it is missing, has no PATH, or cannot write', async () => {
  const { sandbox, hook } = await withoutWatcher();
  expect(await hook('{}', { shell: '/bin/sh', env: { PATH: '' } })).toMatchObject({ all: '', exitCode: 0 });
  rmSync(sandbox.state.inbox, { recursive: true });
  sandbox.write(sandbox.state.inbox, 'not a folder');
  expect(await hook()).toMatchObject({ all: '', exitCode: 0 });
  rmSync(sandbox.managed.folder, { recursive: true });
  expect(await hook()).toMatchObject({ all: '', exitCode: 0 });
});

test('the inbox is bounded in the size and the number of its files', async () => {
  const { sandbox, hook, events } = await withoutWatcher();
  await hook('x'.repeat(40 << 20));
  expect(statSync(events()[0]!).size).toBeLessThan(17 << 20);
  for (let n = 1; n < 10_000; n++) writeFileSync(join(sandbox.state.inbox, `0${n}`), '');
  await hook();
  expect(events()).toHaveLength(10_000);
});

test('stop suspends it, and a provider is never heard', async () => {
  const { sandbox, hook, events, launched } = await withoutWatcher();
  await hook('{}', { env: { ALERA_TITLES_PROVIDER: '1' } });
  await sandbox.cli(['stop']);
  mkdirSync(sandbox.state.inbox);
  await hook();
  expect(events()).toEqual([]);
  expect(launched()).toBe(false);
  expect((await sandbox.cli(['list'])).stderr).toContain('the watcher is stopped');
});

/** Runs the hook with a launcher that only counts its runs. */
function countingLaunches(sandbox: Sandbox, afterwards = '') {
  sandbox.write(sandbox.managed.launcher, `#!/bin/sh\necho >>~/launched\n${afterwards}`);
  // Waiting for the background check makes its outcome certain.
  const script = readFileSync(sandbox.managed.hook, 'utf8').replace(/exit 0\n$/, '[ -z "$unsure" ] || wait $!\n');
  sandbox.write(sandbox.managed.hook, script);
  const launches = () => readText(join(sandbox.home, 'launched')).length;
  const run = () => execa(sandbox.managed.hook, ['claude'], { env: sandbox.env, extendEnv: false, input: '{}' });
  return { run, launches };
}

test("it tells the watcher from others that have the watcher's old pid", async () => {
  const [sandbox, neighbour] = [createSandbox(), createSandbox()];
  await sandbox.watch();
  const watcher = (await sandbox.watcherPid())!;
  // `ps` gives start times in whole seconds.
  await until('a later second', () => execaSync('ps', ['-o', 'etime=', '-p', `${watcher}`]).stdout.trim() !== '00:00');
  await neighbour.watch();
  const { run, launches } = countingLaunches(sandbox);
  const counts: number[] = [];
  // Held still, or it would mend its files.
  await whileStopped(watcher, async () => {
    for (const pid of [watcher, process.pid, await neighbour.watcherPid()]) {
      sandbox.write(sandbox.state.pid, `${pid}\n`);
      await run();
      counts.push(launches());
    }
  });
  expect(counts).toEqual([0, 1, 2]);
});

test('it waits for a running starter, but not for a process with its old pid', async () => {
  const { sandbox } = await withoutWatcher();
  const { run, launches } = countingLaunches(sandbox, 'until [ -e ~/go ]; do sleep 0.05; done');
  sandbox.write(join(sandbox.state.folder, 'starter.pid'), `${process.pid}\n`);
  const first = run();
  await expect.poll(launches).toBe(1);
  await run();
  sandbox.write('go', '');
  await first;
  expect(launches()).toBe(1);
});

test('what a killed hook has half written is removed after a minute, and not before', async () => {
  const sandbox = createSandbox();
  const [old, fresh] = ['1', '2'].map((name) => sandbox.write(join(sandbox.state.inbox, '.unfinished', name), 'raw'));
  const then = new Date(Date.now() - 61_000);
  utimesSync(old!, then, then);
  await sandbox.watch();
  await sandbox.tabs();
  expect(sandbox.inboxFiles()).toEqual([fresh]);
});
