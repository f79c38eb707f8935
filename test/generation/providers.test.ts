import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { processes } from '../../src/system/processes.ts';
import { FakeProvider } from '../helpers/fake-provider.ts';
import { createSandbox } from '../helpers/scene.ts';
import { until } from '../helpers/wait.ts';

const input = 'Fix the login redirect loop';

function withCommand(command: string, settings = {}) {
  const sandbox = createSandbox();
  sandbox.configure({ provider: 'command', command, ...settings });
  const pidIn = (name: string) =>
    until(name, () => existsSync(`${sandbox.home}/${name}`) && Number(readFileSync(`${sandbox.home}/${name}`, 'utf8')));
  return { sandbox, pidIn, title: () => sandbox.cli(['title'], { input }) };
}

test('with no known agent, auto is builtin and starts nothing', async () => {
  const sandbox = createSandbox();
  const provider = new FakeProvider(sandbox);
  expect((await sandbox.cli(['title'], { input })).stdout).toMatch(/login redirect loop/i);
  expect(provider.calls()).toEqual([]);
  expect(existsSync(sandbox.state.socket)).toBe(false);
});

test("a provider gets the redacted text on stdin only, in a private folder, without the pane's identity", async () => {
  const sandbox = createSandbox();
  const provider = new FakeProvider(sandbox);
  const env = { TMUX: 'a,1,0', TMUX_PANE: '%1', WEZTERM_PANE: '1', CLAUDECODE: '1', ANTHROPIC_API_KEY: 'mine' };
  const result = await sandbox.cli(['title', '--provider', 'claude'], {
    input: `${input} with DB_PASSWORD=hunter2hunter2`,
    env,
  });
  expect(result.stdout).toBe('Model title');
  const call = await provider.call(1);
  expect(call.request).toContain(input);
  expect(call.request).not.toContain('hunter2');
  expect(call.args).not.toContain(input);
  expect(call.env).not.toMatch(/^(TMUX|TMUX_PANE|WEZTERM_PANE|CLAUDECODE)=/m);
  expect(call.env).toContain('ANTHROPIC_API_KEY=mine');
  expect(call.env).toContain(`PWD=${sandbox.state.work}/`);
  expect(readdirSync(sandbox.state.work)).toEqual([]);
});

test('a CLI that rejects a flag is run again without it', async () => {
  const sandbox = createSandbox();
  const script = `case "$*" in *--safe-mode*) echo "error: unknown option '--safe-mode'" >&2; exit 1;; esac; echo Second try`;
  sandbox.write(`${sandbox.bin}/claude`, `#!/bin/sh\n${script}`, 0o755);
  expect((await sandbox.cli(['title', '--provider', 'claude'], { input })).stdout).toBe('Second try');
});

test.each([
  ['', 'no command is set'],
  ['no-such-program', 'the command was not found'],
  ['cat >&2; exit 3', 'it ended with exit code 3'],
  ['echo "Not logged in · Please run /login"; exit 1', 'it is not logged in'],
  ['echo "I am sorry, but I cannot help with that."', 'its reply was not a title'],
  ['kill -9 $$', 'it was ended by a signal'],
  ['yes', 'it printed more than 256 KiB'],
  ['trap "" PIPE; while :; do seq 20000 >&2; done', 'it printed more than 256 KiB'],
])('the command %j fails with its cause and none of the text', async (command, cause) => {
  const { exitCode, stdout, stderr } = await withCommand(command).title();
  expect({ exitCode, stdout }).toEqual({ exitCode: 1, stdout: '' });
  expect(stderr).toContain(`provider command failed: ${cause}`);
  expect(stderr).not.toContain('redirect');
});

test('a missing agent CLI, an unknown provider and unusable input are named', async () => {
  const sandbox = createSandbox();
  const stderr = async (args: string[], text: string) =>
    (await sandbox.cli(['title', ...args], { input: text })).stderr;
  expect(await stderr(['--provider', 'claude'], input)).toContain('"claude" was not found on the PATH');
  expect(await stderr(['--provider', 'buitin'], input)).toContain('did you mean builtin?');
  expect(await stderr([], ' \n')).toContain('empty');
  expect(await stderr([], 'x'.repeat(9 << 20))).toContain('larger than 8 MiB');
});

test('a hanging provider times out, and its whole process group ends', async () => {
  const { sandbox, pidIn, title } = withCommand('trap "" TERM; sleep 600 & echo $! >~/child; wait', {
    timeoutSeconds: 4,
  });
  expect((await title()).stderr).toContain('it timed out after 4 s');
  const child = await pidIn('child');
  await expect.poll(() => processes.inspect(child)).toBeUndefined();
  await expect.poll(() => readdirSync(sandbox.state.work)).toEqual([]);
});

test('a child that keeps stdout open neither delays the title nor outlives it', async () => {
  const { pidIn, title } = withCommand('sleep 600 & echo $! >~/child; echo Quick title');
  expect((await title()).stdout).toBe('Quick title');
  const child = await pidIn('child');
  await expect.poll(() => processes.inspect(child)).toBeUndefined();
});

test('kill -9 of the caller leaves no provider and no folder', async () => {
  const { sandbox, pidIn, title } = withCommand('touch litter; sleep 600 & echo $! >~/child; wait');
  const caller = title();
  const child = await pidIn('child');
  caller.kill('SIGKILL');
  await expect.poll(() => processes.inspect(child)).toBeUndefined();
  await expect.poll(() => readdirSync(sandbox.state.work)).toEqual([]);
});

/** An agent's CLI that notes each call, and fails with this output. */
function failing(name: string, output: string) {
  const sandbox = createSandbox();
  const file = sandbox.write('output', output);
  sandbox.write(`${sandbox.bin}/${name}`, `#!/bin/sh\necho >>~/calls; cat ${file} >&2; exit 1`, 0o755);
  const calls = () => readFileSync(`${sandbox.home}/calls`, 'utf8').length;
  return { sandbox, calls, title: () => sandbox.cli(['title', '--provider', name], { input }) };
}

test.each([
  ['API Error: 529 Overloaded.', 2, /overloaded.*"haiku"/],
  ['Please run /login · API Error: 403 Forbidden', 2, /offer the model.*"haiku", then its default model.*set model/],
  ['API Error: 403 The security token included in the request is invalid.', 1, /not logged in/],
  ['API Error: 500 Internal server error', 1, /had an error/],
  ['API Error: Request rejected (429)', 1, /limit/],
  ['TypeError: x\n    at run (cli.js:503:401)', 1, /ended with exit code 1/],
])('a CLI that says %j is run %i times', async (output, count, cause) => {
  const { calls, title } = failing('claude', output);
  expect((await title()).stderr).toMatch(cause);
  expect(calls()).toBe(count);
});

test('a model that the user set is not replaced by another', async () => {
  const { sandbox, calls, title } = failing('claude', "There's an issue with the selected model");
  sandbox.configure({ provider: 'claude', model: 'mistyped' });
  expect((await title()).stderr).toMatch(/"mistyped".*config set model NAME/);
  expect(calls()).toBe(1);
});

test.each([
  ['codex', 'Error: unknown feature flag: goals'],
  ['qwen', 'Unknown argument: exclude-tools'],
])('%s is never run without the options that take its tools away', async (name, complaint) => {
  const { calls, title } = failing(name, complaint);
  expect((await title()).stderr).toContain('rejects the options that keep a title request safe');
  expect(calls()).toBe(1);
});
