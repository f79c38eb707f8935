import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { CLI, type Sandbox } from '../helpers/sandbox.ts';
import { createSandbox } from '../helpers/scene.ts';

function start(sandbox: Sandbox, command: string) {
  const options = { env: sandbox.env, extendEnv: false, stdin: 'ignore', reject: false } as const;
  return execa('/bin/sh', ['-c', `exec "$0" "$1" ${command}`, process.execPath, CLI], options);
}

/** As under `| head`, once that has ended. */
function withNoReader(sandbox: Sandbox, command: string) {
  const running = start(sandbox, command);
  running.stdout.destroy();
  return running;
}

test.runIf(existsSync('/dev/full')).each(['config export', 'history --json', 'completions bash'])(
  '%s fails when the disk has no room for its output',
  async (command) => {
    expect(await start(createSandbox(), `${command} >/dev/full`)).toMatchObject({
      exitCode: 1,
      stderr: 'alera-titles: cannot write the output: the disk is full',
    });
  },
);

test('a reader that leaves early is no failure, and hides none', async () => {
  const sandbox = createSandbox();
  expect(await withNoReader(sandbox, 'config list')).toMatchObject({ exitCode: 0, stderr: '' });
  sandbox.write(sandbox.settingsFile, '{');
  expect(await withNoReader(sandbox, 'doctor')).toMatchObject({ exitCode: 1, stderr: '' });
});

test('setup runs to its end though nobody reads its output', async () => {
  const sandbox = createSandbox();
  sandbox.write(join(sandbox.bin, 'claude'), '#!/bin/sh\n', 0o700);
  expect(await withNoReader(sandbox, 'setup --yes')).toMatchObject({ exitCode: 0, stderr: '' });
  expect(existsSync(join(sandbox.home, '.claude/settings.json'))).toBe(true);
  expect(await sandbox.watcherPid()).toEqual(expect.any(Number));
});
