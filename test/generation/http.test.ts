import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { createSandbox } from '../helpers/scene.ts';

const completion = (content: unknown, reason = 'stop') =>
  JSON.stringify({ choices: [{ message: { content }, finish_reason: reason }] });

async function withServer(
  respond: (response: ServerResponse, body: Record<string, unknown>) => unknown,
  settings = {},
) {
  const sandbox = createSandbox();
  const requests: object[] = [];
  const server = createServer(async (request, response) => {
    const body = (await json(request)) as Record<string, unknown>;
    requests.push({ url: request.url, key: request.headers.authorization, body });
    respond(response, body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  sandbox.onDispose(() => server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1/`;
  sandbox.configure({ provider: 'http', model: 'small', http: { baseUrl, apiKeyEnv: 'TITLE_KEY' }, ...settings });
  const title = (env: Record<string, string> = { TITLE_KEY: 'k1' }) =>
    sandbox.cli(['title'], { input: 'Fix the login loop', env });
  return { server, requests, title };
}

test('one chat completion, with the key from the named variable', async () => {
  const { requests, title } = await withServer((response) => response.end(completion('<think>hm</think>Login loop')));
  expect((await title()).stdout).toBe('Login loop');
  expect(requests).toMatchObject([{ url: '/v1/chat/completions', key: 'Bearer k1', body: { model: 'small' } }]);
  expect((await title({})).stderr).toContain('the variable TITLE_KEY is not set');
  expect(requests).toHaveLength(1);
});

test('a server that rejects the thinking switches is asked without them', async () => {
  const { requests, title } = await withServer((response, body) =>
    body.reasoning_effort ? response.writeHead(400).end() : response.end(completion('Login loop')),
  );
  expect((await title()).stdout).toBe('Login loop');
  expect(requests).toHaveLength(2);
});

test('a reply in parts is joined', async () => {
  const parts = [{ type: 'thinking' }, { type: 'text', text: 'Login loop' }];
  const { title } = await withServer((response) => response.end(completion(parts)));
  expect((await title()).stdout).toBe('Login loop');
});

test('a server that wants a model gets the setting named', async () => {
  const { title } = await withServer((response) => response.writeHead(400).end('model is required'), { model: '' });
  expect((await title()).stderr).toContain('config set model NAME');
});

test('a rate limit that mentions the model is not taken for a missing one', async () => {
  const limited = (response: ServerResponse) => response.writeHead(429).end('too many requests for this model');
  const { title } = await withServer(limited, { model: '' });
  expect((await title()).stderr).toContain('rate or usage limit');
});

test.each([
  ['HTTP 401 (it is not logged in)', (response: ServerResponse) => response.writeHead(401).end('Fix the login loop')],
  ['HTTP 307', (response: ServerResponse) => response.writeHead(307, { location: '/elsewhere' }).end()],
  ['not a chat completion', (response: ServerResponse) => response.end('<html>')],
  ['spent its whole answer thinking', (response: ServerResponse) => response.end(completion('', 'length'))],
  ['was cut off', (response: ServerResponse) => response.end(completion('Fix the lo', 'length'))],
  ['rate or usage limit', (response: ServerResponse) => response.end('{"error":{"message":"Rate limit exceeded"}}')],
  ['more than 256 KiB', (response: ServerResponse) => response.end('x'.repeat(1 << 20))],
  ['timed out after 1 s', (response: ServerResponse) => response.write('{')],
])('failure: %s', async (cause, respond) => {
  const { requests, title } = await withServer(respond, { timeoutSeconds: cause.startsWith('timed') ? 1 : 60 });
  const { exitCode, stderr } = await title();
  expect(exitCode).toBe(1);
  expect(stderr).toContain(cause);
  expect(stderr).not.toContain('login loop');
  expect(requests).toHaveLength(1);
});

test('a server that is down is named', async () => {
  const { server, title } = await withServer(() => undefined);
  await once(server.close(), 'close');
  expect((await title()).stderr).toMatch(/cannot reach 127\.0\.0\.1:\d+ \(ECONNREFUSED\)/);
});
