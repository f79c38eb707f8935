import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { agentNamed } from '../../src/agents/index.ts';
import type { AgentSession } from '../../src/agents/types.ts';
import { createSandbox } from '../helpers/scene.ts';

type Files = Record<string, string | object>;

/** A session in `~/project` of a home folder that holds these files. */
function sessionWith(name: string, files: Files, { argv = [], env, ...more }: Partial<AgentSession> = {}) {
  const sandbox = createSandbox();
  for (const [file, content] of Object.entries(files)) {
    sandbox.write(file, typeof content === 'string' ? content : JSON.stringify(content));
  }
  const session = {
    pid: process.pid,
    id: 'one',
    cwd: sandbox.project,
    startFolders: () => [sandbox.project],
    transcript: join(sandbox.home, 'transcript'),
    argv: [name, ...argv],
    env: { ...sandbox.env, ...env },
    ...more,
  };
  const agent = agentNamed(name)!;
  return {
    obstacle: agent.unreproducibleRoute!(session),
    shot: (model = '', wantsOwnModel = false) =>
      agent.oneShot!({ system: 'Label it.', user: 'Fix it', model, wantsOwnModel, env: session.env, session }),
  };
}

type Case = [what: string, files: Files, session?: Partial<AgentSession>];

function routes(name: string, unreproducible: Case[], reproducible: Case[], usual = {}) {
  test.each(unreproducible)('is not asked with %s', (_, files, session = {}) => {
    expect(sessionWith(name, files, session).obstacle).toEqual(expect.any(String));
  });
  test.each<Case>([['its defaults', {}, usual], ...reproducible])('is asked with %s', (_, files, session = {}) => {
    expect(sessionWith(name, files, session).obstacle).toBeUndefined();
  });
}

describe.each<[string, Files]>([
  ['claude', { 'project/.claude/settings.json': { env: { CLAUDE_CODE_USE_BEDROCK: '1' } } }],
  ['gemini', { 'project/.env': 'GEMINI_API_KEY=project' }],
  ['qwen', { 'project/.qwen/settings.json': { modelProviders: {} } }],
  ['opencode', { 'project/opencode.json': { provider: {} } }],
])('%s, working outside the folder that it was started in,', (name, files) => {
  const moved = { cwd: '/', route: { model: 'a/b', via: 'version-1' } };
  routes(
    name,
    [
      ["that project's route", files, moved],
      ['no sign of that folder', {}, { ...moved, startFolders: () => [] }],
    ],
    [['a project that chooses nothing', {}, moved]],
    moved,
  );
});

describe('Claude', () => {
  test('its own record tells the folder that it was started in', () => {
    const sandbox = createSandbox();
    sandbox.write('project/.claude/settings.json', JSON.stringify({ apiKeyHelper: 'key' }));
    const record = { [`.claude/sessions/${process.pid}.json`]: { cwd: sandbox.project } };
    expect(sessionWith('claude', record).obstacle).toMatch(/project's settings/);
  });

  const state = (customApiKeyResponses: object, more = {}) => ({ '.claude.json': { customApiKeyResponses, ...more } });
  test.each<[string, Files, string | undefined]>([
    ['approved', state({ approved: ['key'], rejected: ['key'] }, { oauthAccount: {} }), undefined],
    ['declined', state({ rejected: ['key'] }), ''],
    ['never approved, beside a login', state({ approved: ['other'] }, { oauthAccount: {} }), ''],
    ['the only credential', {}, undefined],
  ])('a key that is %s', (_, files, override) => {
    const { env } = sessionWith('claude', files, { env: { ANTHROPIC_API_KEY: 'key' } }).shot();
    expect(env!.ANTHROPIC_API_KEY).toBe(override);
  });

  test.each<[object, string | undefined, string | undefined]>([
    [{}, 'haiku', undefined],
    [{ ANTHROPIC_MODEL: 'opus' }, 'haiku', 'opus'],
    [{ ANTHROPIC_MODEL: 'other-vendor' }, 'other-vendor', 'other-vendor'],
    [{ CLAUDE_CODE_USE_FOUNDRY: 'true' }, undefined, undefined],
    [{ CLAUDE_CODE_USE_BEDROCK: '0' }, 'haiku', undefined],
    [{ ANTHROPIC_SMALL_FAST_MODEL: 'fast', ANTHROPIC_DEFAULT_HAIKU_MODEL: 'small' }, 'fast', undefined],
  ])('with %j in its settings, it is asked for %s and then for %s', (env, small, own) => {
    const { shot } = sessionWith('claude', { '.claude/settings.json': { env } });
    expect([shot().model, shot('', true).model]).toEqual([small, own]);
  });
});

describe('Codex', () => {
  const local = 'model_provider = "local"\r\nmodel = "qwen"\r\n';
  const daemon = { '.codex/app-server-daemon/daemon.pid': { pid: process.pid } };
  routes(
    'codex',
    [
      ['--oss', {}, { argv: ['--oss'] }],
      ['--remote', {}, { argv: ['--remote=unix://'] }],
      ['a provider set by -c', {}, { argv: ['-cmodel_provider=local'] }],
      ['an unknown override', {}, { argv: ['--config', 'gateway.url=x'] }],
      ['settings that changed since', { transcript: '{"payload":{"model_provider":"local"}}' }],
      ['broken settings', { '.codex/config.toml': 'model = ' }],
      ['no hook yet and a daemon with another key', daemon, { id: undefined, env: { OPENAI_API_KEY: 'other' } }],
    ],
    [
      ['a harmless override', {}, { argv: ['-c', 'model_reasoning_effort=high'] }],
      [
        'a profile',
        { '.codex/work.config.toml': local, transcript: '{"payload":{"model_provider":"local"}}' },
        { argv: ['-p', 'work'] },
      ],
      ['a hook that has told whose key counts', daemon, { env: { OPENAI_API_KEY: 'other' } }],
    ],
  );

  test("the cheap model is OpenAI's alone, and the fallback has the conversation's", () => {
    const route = { model: 'in-use' };
    const models = (files: Files, model?: string) =>
      [false, true].flatMap((wantsOwnModel) =>
        sessionWith('codex', files, { route })
          .shot(model, wantsOwnModel)
          .commandLines.map((args) => args.find((each) => each.startsWith('--model'))),
      );
    expect(models({})).toEqual(['--model=gpt-6-luna', '--model=in-use']);
    expect(models({ '.codex/config.toml': `\uFEFF${local}` })).toEqual(['--model=in-use', '--model=in-use']);
    expect(models({}, 'chosen')).toEqual(['--model=chosen', '--model=chosen']);
  });

  test('a key that only `codex exec` would use is left out', () => {
    const { env } = sessionWith('codex', {}, { env: { CODEX_API_KEY: 'other' } }).shot();
    expect(env).toStrictEqual({ CODEX_API_KEY: undefined });
  });

  test("a profile's MCP servers are switched off too", () => {
    const files = { '.codex/config.toml': '[mcp_servers.a]', '.codex/work.config.toml': '[mcp_servers."b.c"]' };
    for (const args of sessionWith('codex', files, { argv: ['--profile=work'] }).shot().commandLines) {
      expect(args).toContain('--config=mcp_servers={"a"={enabled=false},"b.c"={enabled=false}}');
    }
  });
});

describe('Gemini', () => {
  const dotenv = { 'project/.env': 'GEMINI_API_KEY=project\r\nDATABASE_URL=private\r\n' };
  routes(
    'gemini',
    [
      ["a project's login", { 'project/.gemini/settings.json': { security: { auth: { selectedType: 'vertex-ai' } } } }],
      ['a .env in a folder that it may not trust', dotenv, { id: undefined }],
      ['a .env that it ignores', dotenv, { argv: ['--ignore-env'] }],
      ['a filtered .env', { ...dotenv, '.gemini/settings.json': { advanced: { ignoreLocalEnv: true } } }],
    ],
    [
      ["a project's .env", dotenv],
      ["the user's own .env", { '.gemini/.env': 'GEMINI_API_KEY=user' }, { id: undefined }],
    ],
  );

  test('only the routing of the one .env that it loaded is passed on, below its environment', () => {
    const files = { ...dotenv, '.gemini/.env': 'GOOGLE_GEMINI_BASE_URL=http://127.0.0.1:1' };
    const { env } = sessionWith('gemini', files).shot();
    expect(env).toMatchObject({ GEMINI_API_KEY: 'project' });
    expect(env).not.toHaveProperty('DATABASE_URL');
    expect(env).not.toHaveProperty('GOOGLE_GEMINI_BASE_URL');
    const own = sessionWith('gemini', files, { env: { GEMINI_API_KEY: 'shell' } }).shot();
    expect(own.env).toMatchObject({ GEMINI_API_KEY: 'shell' });
  });
});

describe('Qwen', () => {
  const listing = (modelProviders: object) => ({
    '.qwen/settings.json': { modelProviders, security: { auth: { selectedType: 'openai' } }, model: { name: 'a' } },
  });
  const two = listing({ openai: ['a', 'b'].map((id) => ({ id, baseUrl: id })) });
  const dotenv = { 'project/.qwen/.env': 'OPENAI_BASE_URL=x' };
  routes(
    'qwen',
    [
      ['an endpoint on its command line', {}, { argv: ['--openai-base-url=x'] }],
      ["a project's providers", { 'project/.qwen/settings.json': { modelProviders: {} } }],
      ["a project's variables", { 'project/.qwen/settings.json': { env: { OPENAI_API_KEY: 'x' } } }],
      ['a .env that is not in its environment', dotenv],
      ['two endpoints and no known model', two],
      ['a model that is not listed, nor the last one chosen', two, { route: { model: 'c' } }],
      [
        'one model at two endpoints',
        listing({ openai: [{ id: 'a' }, { id: 'a', baseUrl: 'x' }] }),
        { route: { model: 'a' } },
      ],
      [
        'a model of another kind than the last one chosen',
        listing({ anthropic: [{ id: 'b' }] }),
        { route: { model: 'b' } },
      ],
    ],
    [
      ['a .env that is in its environment', dotenv, { env: { OPENAI_BASE_URL: 'x' } }],
      ['two endpoints and a known model', two, { route: { model: 'b' } }],
    ],
  );
});

describe('Copilot', () => {
  routes(
    'copilot',
    [
      ['a providers.json', { '.copilot/providers.json': {} }],
      ['a remote session', {}, { argv: ['--connect'] }],
    ],
    [],
  );

  test("its run gets the login, the proxy and the session's model, and no hook or plugin", () => {
    const login = { loggedInUsers: [{ login: 'me' }], lastLoggedInUser: { login: 'me' } };
    const { files, commandLines } = sessionWith('copilot', {
      '.copilot/config.json': `// Managed\n${JSON.stringify({ ...login, installedPlugins: [{}], trustedFolders: ['/'] })}`,
      '.copilot/settings.json': { proxyUrl: 'proxy', hooks: {} },
      '.copilot/session-state/one/events.jsonl': { type: 'session.model_change', data: { newModel: 'in-use' } },
    }).shot();
    expect(JSON.parse(files!['home/config.json']!)).toEqual(login);
    expect(JSON.parse(files!['home/settings.json']!)).toEqual({ proxyUrl: 'proxy' });
    for (const args of commandLines) expect(args).toContain('--model=in-use');
  });
});
