import { once } from 'node:events';
import { statSync } from 'node:fs';
import { createConnection } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { ErrorCode, type Tab } from '../../src/protocol/types.ts';
import { createSandbox, createScene } from '../helpers/scene.ts';

test('plain JSON-RPC 2.0 on a socket that only the user can reach', async () => {
  const sandbox = createSandbox();
  await sandbox.watch();
  expect(statSync(sandbox.state.socket).mode & 0o777).toBe(0o600);
  expect(statSync(sandbox.state.folder).mode & 0o777).toBe(0o700);
  const lines = [
    '{"jsonrpc":"2.0","id":1,"method":"hello"}',
    'garbage',
    'null',
    '{"jsonrpc":"2.0","id":2,"method":"constructor"}',
  ];
  const replies = (await text(createConnection(sandbox.state.socket).end(`${lines.join('\r\n')}\n`)))
    .trim()
    .split('\n');
  const parsed = replies.map((line) => JSON.parse(line));
  expect(parsed.find(({ id }) => id === 1).result.capabilities).toContain('aiTextAgentTitleV1');
  expect(parsed.find(({ id }) => id === 2).error.code).toBe(-32601);
  expect(parsed.filter(({ id, error }) => id === null && error)).toHaveLength(2);
});

test('a batch of one with no line end is answered as a batch, and unknown parameters stop nothing', async () => {
  const sandbox = createSandbox();
  await sandbox.watch();
  const request = '[{"jsonrpc":"2.0","id":1,"method":"watcher.stop","params":{"dryRun":true}}]';
  const reply = await text(createConnection(sandbox.state.socket).end(request));
  expect(JSON.parse(reply)).toMatchObject([{ id: 1, error: { code: -32602 } }]);
});

test('a client that floods, or never reads, is cut off and others are served', async () => {
  const sandbox = createSandbox();
  await sandbox.watch();
  for (const flood of ['x'.repeat(1 << 20), '{"jsonrpc":"2.0","id":1,"method":"hello"}\n'.repeat(5000)]) {
    const client = createConnection(sandbox.state.socket)
      .pause()
      .on('error', () => undefined);
    await once(client, 'connect');
    await expect.poll(() => (client.write(flood), client.destroyed), { timeout: 40_000 }).toBe(true);
  }
  expect(await sandbox.tabs()).toEqual([]);
});

test('a state folder too long for a socket address works', async () => {
  const sandbox = createSandbox();
  sandbox.env.XDG_STATE_HOME = `${sandbox.home}/${'long'.repeat(30)}`;
  expect(await sandbox.cli(['list', '--json'])).toMatchObject({ exitCode: 0, stdout: '[]' });
  expect(statSync(sandbox.state.socket).isSocket()).toBe(true);
});

test('generate needs both expectations, refuses stale ones and a second job, and returns the applied title', async () => {
  const { sandbox, tmux, provider, tab, titledAgent } = await createScene();
  const { pane } = await titledAgent('First');
  const client = await sandbox.client();
  const seen = (await tab(pane))!;
  const valid = { tabId: seen.tabId, expectedConversationId: seen.conversationId, expectedRevision: seen.revision };
  const codeFor = (change: object) =>
    client.request('aiText.agentTitle.generate', { ...valid, ...change }).catch(({ code }) => code);
  expect(await codeFor({ expectedRevision: undefined })).toBe(-32602);
  expect(await codeFor({ expectedConversationId: undefined })).toBe(-32602);
  expect(await codeFor({ prompt: 'private state' })).toBe(-32602);
  expect(await codeFor({ expectedRevision: seen.revision! - 1 })).toBe(ErrorCode.stale);
  expect(await codeFor({ expectedConversationId: null })).toBe(ErrorCode.stale);
  expect(await codeFor({ tabId: 'gone' })).toBe(ErrorCode.notFound);

  provider.reply('Second');
  provider.hold();
  const first = client.generate(seen);
  await provider.call(2);
  expect(await codeFor({})).toBe(ErrorCode.busy);
  provider.release();
  expect(await first).toMatchObject({ title: 'Second', revision: seen.revision! + 1 });
  expect(await tmux.windowName(pane)).toBe('Second');
  expect(await codeFor({})).toBe(ErrorCode.stale);
});

test('a pane with no title metadata takes explicit nulls', async () => {
  const { sandbox, tmux } = await createScene({ settings: { provider: 'claude' } });
  await tmux.type('%0', 'echo Audit the staging certificates');
  await expect.poll(() => tmux.screen('%0')).toMatch(/^Audit/m);
  const client = await sandbox.client();
  const found = await client.request('tabs.find', { env: tmux.env() });
  expect(found).toMatchObject({ conversationId: null, revision: null });
  expect((await client.generate(found)).title).toBe('Model title');
});

test('subscribers are pushed public fields only', async () => {
  const { sandbox, titledAgent } = await createScene();
  const client = await sandbox.client();
  const changed: Tab[] = [];
  const removed: string[] = [];
  client.onChanges = (changes) => (changed.push(...changes.changed), removed.push(...changes.removed));
  await client.request('tabs.subscribe');
  const agent = await titledAgent('Pushed');
  await agent.kill();
  await expect.poll(() => removed).toEqual([changed[0]!.tabId]);
  expect(changed.some(({ title }) => title === 'Pushed')).toBe(true);
  expect(JSON.stringify(changed)).not.toContain(agent.session);
  expect(Object.keys(changed[0]!).join(' ')).toBe(
    'tabId multiplexer server pane workspace window agent project branch title source status error conversationId revision state stateSince unseen activity',
  );
});
