import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { proxyFor } from '../../src/generation/proxy.ts';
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
  return { server, origin: new URL(baseUrl).origin, requests, title };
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
  ['timed out after 4 s', (response: ServerResponse) => response.write('{')],
])('failure: %s', async (cause, respond) => {
  const { requests, title } = await withServer(respond, { timeoutSeconds: cause.startsWith('timed') ? 4 : 60 });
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

test('a server that wants max_completion_tokens gets it, with room to think', async () => {
  const { requests, title } = await withServer((response, body) => {
    if (body.max_tokens) return response.writeHead(400).end("Use 'max_completion_tokens' instead.");
    return response.end(
      Number(body.max_completion_tokens) > 4000 ? completion('Login loop') : completion('', 'length'),
    );
  });
  expect((await title()).stdout).toBe('Login loop');
  expect(requests).toHaveLength(2);
});

test.each([
  ['seconds', 429, () => '2'],
  ['a date', 503, () => new Date(Date.now() + 3000).toUTCString()],
])('Retry-After in %s is waited for', async (_, status, value) => {
  const times: number[] = [];
  const { title } = await withServer((response) =>
    times.push(Date.now()) === 1
      ? response.writeHead(status, { 'retry-after': value() }).end()
      : response.end(completion('Login loop')),
  );
  expect((await title()).stdout).toBe('Login loop');
  expect(times[1]! - times[0]!).toBeGreaterThan(1900);
});

test.each([
  [529, {}, '', 2, /overloaded.*"small".*config set model NAME/],
  [429, { 'retry-after': '0' }, '', 2, /rate or usage limit/],
  [429, { 'retry-after': '3600' }, '', 1, /pause of 3600 s/],
  [429, {}, '', 1, /rate or usage limit/],
  [504, { 'retry-after': '0' }, 'overloaded', 1, /had an error/],
  [403, {}, '', 1, /does not offer the model.*"small"/],
  [404, {}, 'model "small" not found', 1, /does not offer the model.*"small"/],
])('HTTP %i with %j %j is sent %i times', async (status, headers, body, count, cause) => {
  const { requests, title } = await withServer((response) => response.writeHead(status, headers).end(body));
  expect((await title()).stderr).toMatch(cause);
  expect(requests).toHaveLength(count);
});

const answer = (response: ServerResponse) => response.end(completion('Login loop'));
const hosted = (scheme: string) => ({ http: { baseUrl: `${scheme}://models.test/v1` } });

test('a hosted server is reached through the proxy, and a local one directly', async () => {
  const proxy = await withServer(answer, hosted('http'));
  expect((await proxy.title({ http_proxy: proxy.origin })).stdout).toBe('Login loop');
  const local = await withServer(answer);
  expect((await local.title({ TITLE_KEY: 'k1', ALL_PROXY: proxy.origin })).stdout).toBe('Login loop');
  expect(proxy.requests).toMatchObject([{ url: 'http://models.test/v1/chat/completions' }]);
});

test('an HTTPS server is reached through a tunnel, and a silent proxy times out', async () => {
  const { server, origin, title } = await withServer(answer, { ...hosted('https'), timeoutSeconds: 5 });
  const tunnels: string[] = [];
  server.on('connect', (request) => tunnels.push(request.url!));
  expect((await title({ HTTPS_PROXY: origin })).stderr).toContain('timed out');
  expect(tunnels).toEqual(['models.test:443']);
});

test('a SOCKS proxy is spoken to, and its failure is named without its password', async () => {
  const { server, origin, title } = await withServer(answer, hosted('https'));
  const versions: number[] = [];
  server.removeAllListeners('connection').on('connection', (socket: Socket) => {
    socket.once('data', (greeting) => (versions.push(greeting[0]!), socket.destroy()));
  });
  const { stderr } = await title({ all_proxy: origin.replace('http://', 'socks5h://me:hunter2@') });
  expect(versions).toEqual([5]);
  expect(stderr).toMatch(/cannot reach models.test through the proxy 127.0.0.1:\d+/);
  expect(stderr).not.toContain('hunter2');
});

test.each([
  ['https://api.models.test', '', true],
  ['https://api.models.test', '*', false],
  ['https://api.models.test', 'other.test, .Models.test', false],
  ['https://api.models.test', 'models.test:443', false],
  ['https://api.models.test', 'models.test:8443,odels.test', true],
  ['http://192.0.2.7', '192.0.2.0/24', false],
  ['http://192.0.2.7', '192.0.2.8,2.7,::1', true],
  ['http://localhost:1234', '', false],
  ['http://[::1]:1234', '', false],
])('%s with NO_PROXY=%j goes through the proxy: %s', (url, NO_PROXY, isProxied) => {
  const proxy = proxyFor(new URL(url), { ALL_PROXY: 'proxy.test:3128', NO_PROXY });
  expect(proxy?.href).toBe(isProxied ? 'http://proxy.test:3128/' : undefined);
});
