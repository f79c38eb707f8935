import { readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import which from 'which';
import { readText } from '../../src/system/files.ts';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { FakeProvider } from '../helpers/fake-provider.ts';
import { CLI, type Sandbox } from '../helpers/sandbox.ts';
import { createScene } from '../helpers/scene.ts';

const TASK = 'Fix the login redirect loop';

const AWKWARD = {
  ANTHROPIC_API_KEY: 'key-of-this-pane',
  ANTHROPIC_CUSTOM_HEADERS: 'x-team: a\nx-user: b\n',
  WORK: 'env ANTHROPIC_BASE_URL=http://127.0.0.1:9 claude',
  QUOTED: `k my-var=1 '"\\012 %s $HOME  注文`,
  NUMBER: '007.50',
  EMPTY: '',
  // The hook has variables of these names.
  state: 'exported',
  agent: 'exported',
  pid: 'exported',
};

function nameItself({ sandbox, pid, session }: FakeAgent) {
  const record = { sessionId: session, name: 'Its own title', nameSource: 'auto' };
  sandbox.write(`.claude/sessions/${pid}.json`, JSON.stringify(record));
}

/** A provider that saves its environment as JSON. */
async function sceneWithRecorder() {
  const scene = await createScene();
  const saved = join(scene.sandbox.root, 'saved.json');
  const save = `require('fs').writeFileSync(${JSON.stringify(saved)}, JSON.stringify(process.env))`;
  rmSync(scene.provider.program);
  scene.sandbox.write(scene.provider.program, `#!/usr/bin/env node\n${save};console.log('Model title')`, 0o755);
  return { ...scene, saved: () => JSON.parse(readFileSync(saved, 'utf8')) };
}

test('the first prompt, which starts the watcher, hands over every variable exactly, and none reaches the disk', async () => {
  const { sandbox, tmux, saved } = await sceneWithRecorder();
  // It is larger than a pipe's buffer.
  const env = { ...AWKWARD, LARGE: 'é'.repeat(45_000) };
  const small = Object.entries(AWKWARD).flatMap((pair) => ['-e', pair.join('=')]);
  const agent = await FakeAgent.launch(tmux, await tmux.newWindow(...small));
  await agent.run(`export LARGE=${env.LARGE}`);
  await agent.start();
  await sandbox.tabs();
  await sandbox.killWatcher();
  await agent.prompt(TASK);
  await expect.poll(() => tmux.title(agent.pane)).toBe('Model title');
  expect(saved()).toMatchObject({ ...env, PATH: sandbox.env.PATH });
  expect(saved()).not.toHaveProperty('ANTHROPIC_BASE_URL');

  const files = readdirSync(sandbox.home, { recursive: true, encoding: 'utf8' }).map((name) =>
    join(sandbox.home, name),
  );
  // The watcher may be replacing a file just now.
  const kindOf = (file: string) => statSync(file, { throwIfNoEntry: false });
  expect(files.filter((file) => kindOf(file)?.isFIFO())).toEqual([]);
  const holdsKey = (file: string) => kindOf(file)?.isFile() && readText(file).includes(env.ANTHROPIC_API_KEY);
  expect(files.filter(holdsKey)).toEqual([]);
});

test('agents that report at the same moment each keep their own account', async () => {
  const { sandbox, tmux, provider } = await createScene();
  const names = ['alpha', 'beta', 'gamma'];
  const agents = [];
  for (const name of names)
    agents.push(await FakeAgent.launch(tmux, await tmux.newWindow(), { env: { ACCOUNT: name } }));
  await sandbox.killWatcher();
  await Promise.all(agents.map((agent) => agent.start()));
  await Promise.all(agents.map((agent, index) => agent.prompt(`Rewrite the ${names[index]} importer`)));
  await provider.call(3);
  for (const { request, env } of provider.calls())
    expect(env).toContain(`ACCOUNT=${/the (\w+) importer/.exec(request)![1]}`);
});

test('a restarted watcher asks nobody until the next event, and doctor says so', async () => {
  const { sandbox, tmux, provider, titledAgent } = await createScene();
  const agent = await titledAgent('Login loop');
  await sandbox.killWatcher();
  await sandbox.watch({ ACCOUNT: 'watcher' });
  nameItself(agent);
  expect((await tmux.cli(agent.pane, 'regenerate')).stdout).toBe('Its own title');
  expect((await sandbox.cli(['doctor'])).stdout).toContain('its environment is not known');
  expect(provider.calls()).toHaveLength(1);

  await agent.event('Stop');
  expect(await tmux.cli(agent.pane, 'regenerate')).toMatchObject({ exitCode: 0 });
  expect((await provider.call(2)).env).toContain(`FAKE_AGENT=${agent.folder}`);
  expect((await sandbox.cli(['doctor'])).stdout).not.toContain('its environment is not known');
});

test("a restarted watcher still finds the record in an agent's own config folder", async () => {
  const { sandbox, tmux, tab } = await createScene();
  const folder = join(sandbox.home, 'second account');
  const agent = await FakeAgent.launch(tmux, await tmux.newWindow(), { env: { CLAUDE_CONFIG_DIR: folder } });
  await agent.start();
  await agent.prompt(TASK);
  await expect.poll(() => tab(agent.pane)).toMatchObject({ state: 'working', source: 'generated' });
  await sandbox.killWatcher();
  const record = { pid: agent.pid, sessionId: agent.session, status: 'idle', statusUpdatedAt: Date.now() };
  sandbox.write(join(folder, 'sessions', `${agent.pid}.json`), JSON.stringify(record));
  await sandbox.watch();
  await expect.poll(() => tab(agent.pane)).toMatchObject({ state: 'idle' });
});

test('a Claude that keeps its keys from its hooks is not asked', async () => {
  const { tmux, provider, tab } = await createScene();
  const agent = await FakeAgent.launch(tmux, await tmux.newWindow(), {
    env: { CLAUDE_CODE_SUBPROCESS_ENV_SCRUB: '1' },
  });
  await agent.start();
  nameItself(agent);
  await agent.prompt(TASK);
  await expect.poll(() => tab(agent.pane)).toMatchObject({ title: 'Its own title' });
  expect(provider.calls()).toEqual([]);
});

/** A Claude that keeps its token from its hooks, as the real one does. As a provider it says which token it has. */
function writeClaude(sandbox: Sandbox, firstLine = '') {
  const program = join(sandbox.bin, 'claude');
  rmSync(program);
  const agent = `#!/usr/bin/env node
${firstLine}
const { CLAUDE_CODE_OAUTH_TOKEN: token, ...env } = process.env;
if (!env.TMUX) return console.log('Asked with ' + (token ?? 'nothing'));
const record = { sessionId: 'a', name: 'Its own title', nameSource: 'auto' };
require('fs').writeFileSync(env.HOME + '/.claude/sessions/' + process.pid + '.json', JSON.stringify(record));
for (const event of [{ hook_event_name: 'SessionStart', source: 'startup' }, { hook_event_name: 'UserPromptSubmit', prompt: '${TASK}' }])
  require('child_process').spawnSync('${sandbox.managed.hook}', ['claude'], { env, input: JSON.stringify({ ...event, session_id: 'a' }) });
setInterval(() => {}, 1e6);`;
  sandbox.write(program, agent, 0o755);
  sandbox.write('.claude/sessions/none', '');
}

test.each([
  ['bash', 'claude', true],
  ['zsh', 'claude', true],
  ['fish', 'claude', true],
  ['bash', 'ACCOUNT=other claude', false],
  ['zsh', 'env ACCOUNT=other claude', false],
  ['bash', 'unset CLAUDE_CODE_OAUTH_TOKEN\nCLAUDE_CODE_OAUTH_TOKEN=other claude', false],
  ['sh', 'claude', false],
])('in %s, `%s` has a token that its hooks lack, and is asked: %s', async (shell, line, isAsked) => {
  const { sandbox, tmux, tab } = await createScene();
  writeClaude(sandbox);
  await sandbox.cli(['install', 'claude', ...(shell === 'sh' ? [] : [shell])]);
  const pane = await tmux.newWindow('-e', 'CLAUDE_CODE_OAUTH_TOKEN=mine', `exec ${shell}`);
  await expect.poll(() => tmux.screen(pane)).toMatch(/[$#%>]/);
  await tmux.type(pane, line);
  await expect.poll(() => tab(pane)).toMatchObject({ title: isAsked ? 'Asked with mine' : 'Its own title' });
});

test.each([
  ['claude --verbose', true],
  ['CLAUDE_CODE_OAUTH_TOKEN=other claude', false],
  ['env CLAUDE_CODE_OAUTH_TOKEN=other claude', false],
  ['export CLAUDE_CODE_OAUTH_TOKEN=other; claude', false],
])('a profile that runs `%s` has a token that its hooks lack, and is asked: %s', async (command, isAsked) => {
  const { sandbox, tmux, tab } = await createScene({ settings: { profiles: { mine: { command } } } });
  writeClaude(sandbox);
  const pane = await tmux.newWindow('-e', 'CLAUDE_CODE_OAUTH_TOKEN=mine');
  await tmux.type(pane, `node ${CLI} launch mine`);
  await expect.poll(() => tab(pane)).toMatchObject({ title: isAsked ? 'Asked with mine' : 'Its own title' });
});

test.each([
  [true, 'Its own title'],
  [false, 'Asked with nothing'],
])(
  '`ps` cannot rule out a token once Claude sets its process title; with a stored login (%s): %s',
  async (hasLogin, title) => {
    const { sandbox, tmux, tab } = await createScene();
    writeClaude(sandbox, "process.title = 'claude';");
    if (hasLogin)
      sandbox.write('.claude.json', JSON.stringify({ oauthAccount: { emailAddress: 'other@example.com' } }));
    await tmux.type('%0', hasLogin ? 'CLAUDE_CODE_OAUTH_TOKEN=mine claude' : 'claude');
    await expect.poll(() => tab('%0')).toMatchObject({ title });
  },
);

test.each([
  ['copilot', 'OPENAI_API_KEY', true],
  ['copilot', 'GITHUB_TOKEN', false],
  ['copilot', 'COPILOT_PROVIDER_BASE_URL', false],
  ['gemini', 'NPM_TOKEN', true],
  ['gemini', 'GEMINI_API_KEY', false],
])('with no shell hook, %s keeps %s from its hooks, and is asked: %s', async (name, hidden, isAsked) => {
  const { sandbox, tmux, tab } = await createScene();
  const provider = new FakeProvider(sandbox, name);
  const agent = await FakeAgent.launch(tmux, '%0', { name, env: { [hidden]: 'hidden', GH_TOKEN: 'shown' } });
  await agent.run(`unset ${hidden}`);
  await agent.start();
  await agent.event(name === 'gemini' ? 'BeforeAgent' : 'UserPromptSubmit', { prompt: TASK });
  await expect.poll(() => tab('%0')).toMatchObject({ source: isAsked ? 'generated' : 'draft' });
  const doctor = await sandbox.cli(['doctor', '--no-provider']);
  expect(doctor.stdout.includes('its environment is not known')).toBe(!isAsked);
  expect(provider.calls().map(({ env }) => env.includes('GH_TOKEN=shown'))).toEqual(isAsked ? [true] : []);
});

test("a named provider gets the command's own variables where the pane has no agent", async () => {
  const { tmux, sandbox, provider } = await createScene({ settings: { provider: 'command', command: 'claude' } });
  await tmux.type('%0', `echo '${TASK}'`);
  await expect.poll(() => tmux.screen('%0')).toContain(`\n${TASK}`);
  await sandbox.cli(['regenerate'], { env: { ...tmux.env(), ACCOUNT: 'of the command' } });
  expect((await provider.call(1)).env).toContain('ACCOUNT=of the command');
});

test("a watcher with the Finder's bare PATH finds tmux", async () => {
  const { sandbox, tmux } = await createScene();
  await sandbox.cli(['uninstall']);
  await sandbox.killWatcher();
  const bare = join(sandbox.write('bare/empty', ''), '..');
  symlinkSync(which.sync('sh'), join(bare, 'sh'));
  await sandbox.watch({ PATH: bare });
  const agent = await FakeAgent.launch(tmux, await tmux.newWindow());
  await agent.start();
  await agent.prompt(TASK);
  await expect.poll(() => tmux.title(agent.pane)).toBe('Model title');
});
