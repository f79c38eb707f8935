import { readdirSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { CLI, type Sandbox } from '../helpers/sandbox.ts';
import { createSandbox } from '../helpers/scene.ts';

function inDeletedFolder(sandbox: Sandbox, ...args: string[]) {
  const script = 'mkdir gone && cd gone && rmdir ../gone && exec "$@"';
  const options = { env: sandbox.env, extendEnv: false, cwd: sandbox.project, reject: false };
  return execa('/bin/sh', ['-c', script, 'sh', process.execPath, CLI, ...args], options);
}

test('doctor works from a deleted folder, and launch says why it cannot', async () => {
  const sandbox = createSandbox();
  sandbox.configure({ profiles: { p: { command: 'true' } } });
  await sandbox.watch();
  expect(await inDeletedFolder(sandbox, 'doctor')).toMatchObject({
    stdout: expect.stringContaining('No problems found'),
    stderr: '',
  });
  expect(await inDeletedFolder(sandbox, 'launch', 'p')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('cannot use the current folder: no such file or folder'),
  });
});

test.each(['', 'home'])('with HOME="%s", nothing is written to the current folder', async (HOME) => {
  const sandbox = createSandbox();
  expect(await sandbox.cli(['install', 'claude'], { env: { HOME } })).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('HOME is empty or relative'),
  });
  expect(readdirSync(sandbox.project)).toEqual([]);
});
