import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { opencode } from '../../src/agents/opencode.ts';
import { pi } from '../../src/agents/pi.ts';
import { createSandbox } from '../helpers/scene.ts';

const TASK = 'Backfill the orders table';

describe('a route that cannot be reproduced', () => {
  function obstacle(
    agent: typeof pi,
    via: string,
    { files = {}, argv = [] as string[], env = {}, model = 'a/b' } = {},
  ) {
    const sandbox = createSandbox();
    for (const [name, content] of Object.entries(files)) sandbox.write(name, JSON.stringify(content));
    const session = {
      pid: 1,
      argv,
      cwd: sandbox.project,
      startFolders: () => [sandbox.project],
      env: { ...sandbox.env, ...env },
      route: { model, via },
    };
    return agent.unreproducibleRoute!(session);
  }

  test('OpenCode', () => {
    const service = { '.local/state/opencode/service.json': { url: 'http://127.0.0.1:1', pid: process.pid } };
    const ours = { '.config/opencode/plugins/alera-titles/tui.js': '', 'project/opencode.json': { model: 'a/b' } };
    const plugin = { '.config/opencode/opencode.jsonc': { plugin: ['some-login'] } };
    expect(obstacle(opencode, 'version-1', { files: ours })).toBeUndefined();
    expect(obstacle(opencode, 'version-2', { files: { ...ours, ...plugin, ...service } })).toBeUndefined();
    expect(obstacle(opencode, 'version-2')).toMatch(/service/);
    expect(obstacle(opencode, 'version-1', { model: '' })).toMatch(/model/);
    expect(obstacle(opencode, 'version-1', { files: plugin })).toMatch(/plugins/);
    expect(obstacle(opencode, 'version-1', { files: { '.config/opencode/plugin/login.js': '' } })).toMatch(/plugins/);
    expect(obstacle(opencode, 'version-1', { files: { 'project/.opencode/plugins/login.js': '' } })).toMatch(/project/);
    expect(obstacle(opencode, 'version-1', { files: { '.config/opencode/tools/db.js': '' } })).toMatch(/tools/);
    expect(obstacle(opencode, 'version-1', { env: { OPENCODE_CONFIG: 'local.json' } })).toMatch(/project/);
    expect(obstacle(opencode, 'version-2', { files: service, argv: ['opencode', '--server=x'] })).toMatch(/server/);
  });

  test('Pi', () => {
    expect(obstacle(pi, 'settings')).toBeUndefined();
    expect(obstacle(pi, 'extension', { model: 'llama.cpp/small' })).toBeUndefined();
    expect(obstacle(pi, 'extension')).toMatch(/extension/);
    expect(obstacle(pi, 'options')).toMatch(/key/);
    expect(obstacle(pi, 'settings', { env: { PI_CODING_AGENT_DIR: '.pi' } })).toMatch(/relative/);
  });
});

test.each([
  ['pi', '--offline', 'Error: Unknown option: --offline', '--no-session --no-tools --no-extensions'],
  ['opencode', '--title', 'Positionals:', 'run --pure --agent'],
])(
  '%s is asked again when it rejects %s, and never gets the prompt as an argument',
  async (agent, flag, complaint, kept) => {
    const sandbox = createSandbox();
    const script = `#!/bin/sh
    case "$*" in *orders*) exit 9 ;; *${flag}*) echo '${complaint}' >&2; exit 1 ;; *'${kept}'*) ;; *) exit 9 ;; esac
    grep -q orders && echo Orders backfill\n`;
    sandbox.write(join(sandbox.bin, agent), script, 0o700);
    expect((await sandbox.cli(['title', '--provider', agent], { input: TASK })).stdout).toBe('Orders backfill');
  },
);

test("OpenCode 2's service is asked with its password, and its errors are not passed on", async () => {
  const sandbox = createSandbox();
  const calls: object[] = [];
  let status = 200;
  const server = createServer(async (request, response) => {
    calls.push({ path: request.url, login: request.headers.authorization, ...JSON.parse(await text(request)) });
    response.writeHead(status).end(JSON.stringify({ data: { text: 'Orders backfill' }, message: TASK }));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  sandbox.write('.local/state/opencode/service.json', JSON.stringify({ url, pid: process.pid, password: 'dummy' }));
  sandbox.configure({ provider: 'opencode', model: 'router/vendor/small' });

  expect((await sandbox.cli(['title'], { input: TASK })).stdout).toBe('Orders backfill');
  expect(calls).toEqual([
    {
      path: '/api/experimental/generate/text',
      login: `Basic ${btoa('opencode:dummy')}`,
      prompt: expect.stringContaining(TASK),
      model: { providerID: 'router', id: 'vendor/small' },
    },
  ]);
  status = 502;
  const { stderr } = await sandbox.cli(['title'], { input: TASK });
  expect(stderr).toContain('HTTP 502');
  expect(stderr).not.toContain('orders');
});
