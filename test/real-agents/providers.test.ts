import { readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import claude from './clis/claude.ts';
import codex from './clis/codex.ts';
import gemini from './clis/gemini.ts';
import opencode, { configFor, providerAt } from './clis/opencode.ts';
import opencode2 from './clis/opencode2.ts';
import pi from './clis/pi.ts';
import qwen from './clis/qwen.ts';
import { Gateway, type Refusal } from './gateway.ts';
import type { Model } from './model.ts';
import type { RealCli } from './real-cli.ts';
import { createStage } from './stage.ts';

const TASK = 'Fix the login redirect loop';
const OVERLOADED: Refusal = [529, { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }];
const UNAVAILABLE: Refusal = [503, { error: { code: 503, message: 'Service Unavailable' } }];
const NO_MODEL: Refusal = [404, { error: { code: 'model_not_found', message: 'The model does not exist' } }];

/** A stage whose agent reaches the stand-in model through a gateway. */
async function behindGateway(cli: RealCli) {
  const gateway = await Gateway.start();
  const stage = await createStage({
    ...cli,
    configure: (sandbox) => cli.configure(sandbox, { url: gateway.url } as Model),
  });
  const { sandbox } = stage;
  gateway.upstream = stage.model.url;

  /** Starts the agent, sends the task and waits for the end of the automatic attempt. */
  async function attempt(env: Record<string, string> = {}, args: string[] = []) {
    const pane = await stage.launch(cli, { env, args });
    await stage.ask(pane, TASK);
    return stage.waitFor(pane, 'the attempt to end', async () => {
      const tab = await stage.tab(pane);
      return tab?.source && tab.status !== 'generating' ? tab : undefined;
    });
  }
  const title = (more = {}) => sandbox.cli(['title', '--provider', cli.agent], { input: TASK, env: more });
  // After a 404, Claude checks by itself whether only streaming is missing. No option stops that.
  const modelsAsked = () => gateway.ours.filter((call) => cli !== claude || call.isStreamed).map((call) => call.model);
  return { ...stage, gateway, attempt, title, modelsAsked };
}

describe("Claude's title request bills what its turns bill", () => {
  const login = { accessToken: 'login', refreshToken: 'none', expiresAt: 4e12, scopes: ['user:inference'] };
  const key = 'a-dummy-key-of-more-than-twenty-characters';

  async function loggedIn(answer: string, { ownFolder = false, inSettings = false } = {}) {
    const stage = await behindGateway(claude);
    const { sandbox } = stage;
    const folder = ownFolder ? `${sandbox.home}/work` : `${sandbox.home}/.claude`;
    const env = { ANTHROPIC_API_KEY: inSettings ? '' : key, ...(ownFolder && { CLAUDE_CONFIG_DIR: folder }) };
    const state = {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { [answer]: [key.slice(-20)] },
      projects: { [sandbox.project]: { hasTrustDialogAccepted: true } },
    };
    sandbox.write(ownFolder ? `${folder}/.claude.json` : '.claude.json', JSON.stringify(state));
    sandbox.write(`${folder}/.credentials.json`, JSON.stringify({ claudeAiOauth: login }));
    sandbox.write(`${folder}/settings.json`, JSON.stringify({ env: inSettings ? { ANTHROPIC_API_KEY: key } : {} }));
    await sandbox.cli(['install', 'claude'], { env });
    const billed = () => [...new Set(stage.gateway.calls.map(({ credential }) => credential))];
    return { ...stage, env, billed };
  }

  test.each([
    ['approved', {}, {}, key],
    ['rejected', {}, {}, 'login'],
    ['rejected', {}, { CI: '1' }, 'login'],
    ['rejected', { inSettings: true }, {}, 'login'],
    ['rejected', { ownFolder: true }, {}, 'login'],
    ['approved', { ownFolder: true }, {}, key],
  ])('with a key that was %s, %j %j', async (answer, where, more, credential) => {
    const { attempt, env, billed } = await loggedIn(answer, where);
    expect(await attempt({ ...env, ...more })).toMatchObject({ title: 'Model title' });
    expect(billed()).toEqual([credential]);
  });

  test('with a key whose question was dismissed', async () => {
    const { launch, shows, tmux, ask, named, env, billed } = await loggedIn('undecided');
    const pane = await launch(claude, { env });
    await shows(pane, /use this API key/);
    await tmux.keys(pane, 'Escape');
    await shows(pane, /Claude Code v/);
    await ask(pane, TASK);
    await named(pane, 'Model title');
    expect(billed()).toEqual(['login']);
  });
});

test("a Claude that has left its project is not asked outside the project's route", async () => {
  const { sandbox, model, tmux, launch, ask, tab } = await createStage(claude);
  const gateway = await Gateway.start();
  gateway.upstream = model.url;
  sandbox.write('project/.claude/settings.json', JSON.stringify({ env: { ANTHROPIC_BASE_URL: gateway.url } }));
  const other = dirname(sandbox.write('other/file', ''));
  const state = JSON.parse(readFileSync(`${sandbox.home}/.claude.json`, 'utf8'));
  state.projects[other] = state.projects[sandbox.project];
  sandbox.write('.claude.json', JSON.stringify(state));
  model.answer = ({ tools }) => (tools?.length ? undefined : { content: '{"title":"Its own title"}' });
  const pane = await launch(claude, {
    args: ['--allowedTools', 'Bash', '--permission-mode', 'manual', '--add-dir', other],
  });
  model.callTool('Bash', { command: 'cd ../other' });
  await ask(pane, 'Go to the other folder');
  // The watcher meets this conversation anew, with nothing stored of its start.
  await sandbox.killWatcher();
  rmSync(sandbox.state.panes, { recursive: true });
  await ask(pane, TASK);
  expect(await tab(pane)).toMatchObject({ project: 'other' });
  expect((await sandbox.cli(['doctor'])).stdout).toContain("the project's settings choose");
  await tmux.cli(pane, 'regenerate');
  expect(gateway.calls.some(({ body }) => body.includes(TASK))).toBe(true);
  expect(model.titleRequests).toEqual([]);
});

describe('Claude, turned away', () => {
  test('an overloaded server is asked once more', async () => {
    const { gateway, attempt } = await behindGateway(claude);
    gateway.refuse = ({ isOurs }) => (isOurs && gateway.ours.length === 1 ? OVERLOADED : undefined);
    expect(await attempt()).toMatchObject({ title: 'Model title', status: 'idle' });
    expect(gateway.ours).toHaveLength(2);
  });

  test("after two refusals Claude's own title shows, and the cause stays", async () => {
    const { sandbox, gateway, model, attempt, named } = await behindGateway(claude);
    gateway.refuse = ({ isOurs }) => (isOurs ? OVERLOADED : undefined);
    model.answer = ({ tools }) => (tools?.length ? undefined : { content: '{"title":"Its own title"}' });
    const { pane } = await attempt();
    await named(pane, 'Its own title');
    expect(gateway.ours).toHaveLength(2);
    expect((await sandbox.cli(['doctor', '--no-provider'])).stdout).toMatch(/overloaded.*"haiku".*agents.claude.model/);
  });

  test('a request that may have been answered is not sent again', async () => {
    const { gateway, title } = await behindGateway(claude);
    gateway.refuse = () => [500, {}];
    expect((await title()).stderr).toContain('its server had an error');
    expect(gateway.ours).toHaveLength(1);
  });

  test("without Haiku, the conversation's own model is asked", async () => {
    const { gateway, attempt, modelsAsked } = await behindGateway(claude);
    gateway.refuse = ({ model }) => (model.includes('haiku') ? NO_MODEL : undefined);
    expect(await attempt({}, ['--model', 'sonnet'])).toMatchObject({ title: 'Model title' });
    expect(modelsAsked()).toEqual([expect.stringContaining('haiku'), expect.stringContaining('sonnet')]);
  });
});

describe.each([
  {
    cloud: 'Bedrock',
    refusal: [403, { message: "You don't have access to the model with the specified model ID." }] as Refusal,
    variables: (url: string) => ({
      CLAUDE_CODE_USE_BEDROCK: '1',
      CLAUDE_CODE_SKIP_BEDROCK_AUTH: '1',
      ANTHROPIC_BEDROCK_BASE_URL: url,
      AWS_ENDPOINT_URL: url,
      AWS_REGION: 'us-east-1',
      AWS_ACCESS_KEY_ID: 'dummy',
      AWS_SECRET_ACCESS_KEY: 'dummy',
      AWS_EC2_METADATA_DISABLED: 'true',
    }),
  },
  {
    cloud: 'Vertex',
    refusal: [404, { error: { code: 404, status: 'NOT_FOUND', message: 'Publisher Model was not found.' } }] as Refusal,
    variables: (url: string) => ({
      CLAUDE_CODE_USE_VERTEX: '1',
      CLAUDE_CODE_SKIP_VERTEX_AUTH: '1',
      ANTHROPIC_VERTEX_BASE_URL: url,
      ANTHROPIC_VERTEX_PROJECT_ID: 'dummy',
      CLOUD_ML_REGION: 'us-east5',
      METADATA_SERVER_DETECTION: 'none',
    }),
  },
])('Claude on $cloud', ({ refusal, variables }) => {
  const own = 'claude-sonnet-4-5';

  async function offering(...models: string[]) {
    const stage = await behindGateway(claude);
    stage.gateway.refuse = ({ model }) => (models.includes(model) ? undefined : refusal);
    return { ...stage, env: { ...variables(stage.gateway.url), ANTHROPIC_API_KEY: '', ANTHROPIC_MODEL: own } };
  }

  test.each([
    ['no small model', {}, [own]],
    ['ANTHROPIC_SMALL_FAST_MODEL', { ANTHROPIC_SMALL_FAST_MODEL: 'claude-small' }, ['claude-small']],
    ['a small model that is not offered', { ANTHROPIC_DEFAULT_HAIKU_MODEL: 'claude-gone' }, ['claude-gone', own]],
  ])('with %s', async (_, more, asked) => {
    const { attempt, env, modelsAsked } = await offering(own, 'claude-small');
    expect(await attempt({ ...env, ...more })).toMatchObject({ title: 'Model title' });
    expect(modelsAsked()).toEqual(asked);
  });

  test('the error names the model and the setting', async () => {
    const { title, env } = await offering();
    const { stderr } = await title(env);
    expect(stderr).toMatch(/does not offer the model.*"claude-sonnet-4-5".*config set model NAME/);
    expect(stderr).not.toContain('logged in');
  });
});

describe('the other agents, turned away', () => {
  test.each([codex, pi, opencode])('$command asks an overloaded server twice, and no more', async (cli) => {
    const { gateway, attempt } = await behindGateway(cli);
    gateway.refuse = ({ isOurs }) => (isOurs ? UNAVAILABLE : undefined);
    expect((await attempt()).error).toMatch(/overloaded.*config set agents\.\w+\.model/);
    expect(gateway.ours).toHaveLength(2);
  });

  test.each([opencode, opencode2])("without its small model, $command asks the conversation's own", async (cli) => {
    const { sandbox, gateway, attempt, modelsAsked } = await behindGateway(cli);
    const server = { url: gateway.url } as Model;
    const mock = { ...providerAt(server), models: { mock: { name: 'Stand-in' }, small: {} } };
    const config = { ...configFor(server), provider: { mock }, small_model: 'mock/small' };
    sandbox.write('.config/opencode/opencode.json', JSON.stringify(config));
    gateway.refuse = ({ model }) => (model === 'small' ? NO_MODEL : undefined);
    expect(await attempt()).toMatchObject({ error: null, title: 'Model title' });
    expect(modelsAsked()).toEqual(['small', 'mock']);
  });

  test("without its fast model, qwen asks the user's own", async () => {
    const { sandbox, gateway, title, modelsAsked } = await behindGateway(qwen);
    const file = `${sandbox.home}/.qwen/settings.json`;
    sandbox.write(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), fastModel: 'small' }));
    gateway.refuse = ({ model }) => (model === 'small' ? NO_MODEL : undefined);
    expect((await title()).stdout).toBe('Model title');
    expect(modelsAsked()).toEqual(['small', 'stand-in']);
  });

  test('gemini asks an overloaded server twice by itself, and no more', async () => {
    const { gateway, title } = await behindGateway(gemini);
    gateway.refuse = () => UNAVAILABLE;
    expect((await title()).stderr).toContain('overloaded');
    expect(gateway.ours).toHaveLength(2);
  });

  test("without its small model, gemini asks the user's own", async () => {
    const { gateway, title, modelsAsked } = await behindGateway(gemini);
    gateway.refuse = ({ model }) => (model.includes('lite') ? NO_MODEL : undefined);
    expect((await title()).stdout).toBe('Model title');
    expect(modelsAsked()).toEqual([expect.stringMatching(/lite/), expect.stringMatching(/flash$/)]);
  });
});

test('with no session open, doctor proves what it can of Pi and OpenCode', async () => {
  const { sandbox } = await createStage(pi, opencode);
  const { stdout } = await sandbox.cli(['doctor']);
  expect(stdout).toMatch(/provider pi.*it wrote a test title.*from this shell/);
  expect(stdout).toMatch(/provider opencode.*it wrote a test title.*from this shell/);
});
