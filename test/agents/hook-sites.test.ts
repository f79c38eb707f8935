import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { agentNamed, agents } from '../../src/agents/index.ts';
import { isInstalled } from '../../src/agents/shared/installed.ts';
import { createSandbox } from '../helpers/scene.ts';

function problemWith(name: string, files: Record<string, string>, hook = '/nowhere/hook') {
  const sandbox = createSandbox();
  for (const [file, content] of Object.entries(files)) {
    sandbox.write(file, content.replaceAll('~', sandbox.home));
  }
  return agentNamed(name)!.hookProblem!({ env: sandbox.env, hook })?.cause;
}

test.each(['codex', 'gemini', 'copilot', 'qwen', 'cursor'])('%s: with the hook removed, no command fails', (name) => {
  const { env, home } = createSandbox();
  const [site] = agentNamed(name)!.hookSites({ env, hook: join(home, "it's gone/hook") });
  const commands: string[] = [];
  JSON.parse(site!.type === 'file' ? site!.content : JSON.stringify(site!.entries), (key, value) => {
    if (key === 'command' || key === 'bash') commands.push(value);
    return value;
  });
  expect(commands.length).toBeGreaterThan(5);
  const printed = commands.map((command) => execFileSync('sh', ['-c', command], { encoding: 'utf8' })).join('');
  expect(printed).toBe(name === 'cursor' ? '{"continue":true}\n' : '');
});

test.each([
  ['codex', 'CODEX_HOME', '/elsewhere/hooks.json'],
  ['gemini', 'GEMINI_CLI_HOME', '/elsewhere/.gemini/settings.json'],
  ['copilot', 'COPILOT_HOME', '/elsewhere/hooks/alera-titles.json'],
  ['qwen', 'QWEN_HOME', '/elsewhere/settings.json'],
])('%s follows %s', (name, variable, file) => {
  expect(agentNamed(name)!.hookSites({ env: { [variable]: '/elsewhere' }, hook: '/hook' })).toMatchObject([{ file }]);
});

test.each([
  ['codex', '.codex/config.toml', '[features]\r\nhooks = false', /switched off/],
  ['codex', '.codex/config.toml', '[features', /not valid TOML/],
  ['gemini', '.gemini/settings.json', '// Mine\n{"hooksConfig":{"enabled":false}}', /switched off/],
  ['gemini', '.gemini/settings.json', '{"hooksConfig":{"disabled":["pane-title"]}}', /disabled/],
  ['copilot', '.copilot/settings.json', '{"disableAllHooks":true}', /switched off/],
  ['qwen', '.qwen/settings.json', '\uFEFF{"disableAllHooks":true}', /switched off/],
])('%s: %s with %j is a problem', (name, file, content, cause) => {
  expect(problemWith(name, {})).toBeUndefined();
  expect(problemWith(name, { [file]: content })).toMatch(cause);
});

// The digest is the one that Codex 0.177.4 wrote on approving this hook.
const APPROVED = 'trusted_hash = "sha256:f7bfcc6c6e431c7910bdb55254de166fb64fc1a9a9be468fdd004775bae7ffd1"';

test.each([
  ['approved', 'user_prompt_submit:1:0', APPROVED, undefined],
  ['approved at an earlier place', 'user_prompt_submit:0:0', APPROVED, 'our hooks are not approved yet'],
  ['changed since', 'user_prompt_submit:1:0', 'trusted_hash = "sha256:0"', 'our hooks are not approved yet'],
  ['disabled', 'user_prompt_submit:1:0', `${APPROVED}\nenabled = false`, 'our hooks are disabled'],
])("codex: our hook, after the user's own, is %s", (_, key, state, cause) => {
  const commands = ['their-own', 'test -x /nowhere/hook && exec /nowhere/hook codex || true'];
  const groups = commands.map((command) => ({ hooks: [{ type: 'command', command, timeout: 3 }] }));
  const files = {
    '.codex/hooks.json': JSON.stringify({ hooks: { UserPromptSubmit: groups } }),
    '.codex/config.toml': `[hooks.state."~/.codex/hooks.json:${key}"]\n${state}`,
  };
  expect(problemWith('codex', files)).toBe(cause);
});

test.each(agents.map(({ name }) => name))('%s: only our own hooks count as installed', async (name) => {
  const sandbox = createSandbox();
  const sites = agentNamed(name)!.hookSites({ env: sandbox.env, hook: sandbox.managed.hook });
  const theirs = { type: 'command', command: 'alera-titles regenerate' };
  const mentions = { statusLine: theirs, hooks: { Stop: [{ hooks: [theirs] }], stop: [theirs] } };
  for (const { file } of sites) sandbox.write(file, JSON.stringify(mentions));
  expect(isInstalled(sites)).toBe(false);

  for (const { file } of sites) rmSync(file);
  await sandbox.cli(['install', name]);
  vi.stubEnv('HOME', sandbox.home);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(isInstalled(sites)).toBe(true);
});

test.each([
  ['claude', '/here', true],
  ['claude', '/another/machine', false],
  ['cursor', '/here', false],
])("%s: the first version's command for a hook in %s counts as installed: %s", (name, folder, counts) => {
  const sandbox = createSandbox();
  const sites = agentNamed(name)!.hookSites({ env: sandbox.env, hook: '/here/alera-titles/hook' });
  const command = `test -x ${folder}/alera-titles/hook && exec ${folder}/alera-titles/hook ${name} || true`;
  sandbox.write(sites[0]!.file, JSON.stringify({ hooks: { Stop: [{ hooks: [{ command }] }] } }));
  expect(isInstalled(sites)).toBe(counts);
});
