import { expect, test } from 'vitest';
import { amp as adapter } from '../../../src/agents/amp.ts';
import { loadPlugin, paneFor } from '../../helpers/plugin.ts';

function observable<Value>() {
  const listeners = new Set<(value: Value) => void>();
  return {
    subscribe: (listener: (value: Value) => void) => (
      listeners.add(listener),
      { unsubscribe: () => listeners.delete(listener) }
    ),
    next: (value: Value) => listeners.forEach((listener) => listener(value)),
  };
}

/** After the type definitions that `amp plugins show-docs` prints. */
async function fakeAmp() {
  const { plugin, sent } = await loadPlugin('amp');
  const handlers: Record<string, (event: object, context: object) => unknown> = {};
  const threads = new Map<string, object>();
  const activeThread = { ...observable<object | null>(), current: null as object | null };
  const on = (name: string, handler: () => unknown) => (handlers[name] = handler);
  plugin({ on, activeThread, threads: { get: (id: string) => threads.get(id) } });

  function thread(id: string, parentThreadID = async (): Promise<string | null> => null) {
    const replies: object[] = [];
    const api = { parentThreadID, messages: async () => replies, title: observable(), state: observable() };
    threads.set(id, api);
    const emit = (name: string, fields = {}) => handlers[name]!({ thread: { id }, ...fields }, { thread: api });
    return { ...api, replies, emit, show: () => show({ id }) };
  }
  const show = (active: object | null) => activeThread.next((activeThread.current = active));
  return { thread, show, sent, handlers };
}

test('two threads, one of them left at work, through the watcher', async () => {
  const { thread, show, sent, handlers } = await fakeAmp();
  const { deliver, provider } = await paneFor('amp');
  const pane = async () => deliver(await sent());
  expect(handlers).not.toHaveProperty(['tool.call']);

  const first = thread('T-1');
  first.emit('session.start');
  expect(first.emit('agent.start', { message: 'Backfill the orders table' })).toEqual({});
  first.show();
  expect(await pane()).toMatchObject({ agent: 'amp', title: 'Task number 1', state: 'working' });
  first.emit('tool.result', { tool: 'Read', input: { path: '/a/b.ts' } });
  first.state.next('awaiting-approval');
  first.title.next('Derived by Amp');
  expect(await pane()).toMatchObject({ title: 'Task number 1', state: 'waiting', activity: 'Read: b.ts' });

  show(null);
  first.emit('agent.start', { message: 'A queued message' });
  expect(await pane()).toMatchObject({ title: null, state: 'idle' });
  const second = thread('T-2');
  second.emit('agent.start', { message: 'Write the release notes' });
  second.show();
  first.emit('agent.end');
  first.state.next('idle');
  expect(await pane()).toMatchObject({ title: 'Task number 2', state: 'working' });

  first.replies.push({});
  first.show();
  first.emit('agent.end', { messages: [{ role: 'assistant', content: [{ type: 'text', text: 'Done' }] }] });
  expect(await pane()).toMatchObject({ title: 'Task number 1', state: 'idle', activity: 'Done' });
  expect(provider.calls()).toHaveLength(2);
});

test('a child thread, an unknown ancestry and a canned prompt make no title', async () => {
  const { thread, sent } = await fakeAmp();
  await sent();
  for (const [each, fields] of [
    [thread('T-child', async () => 'T-1'), {}],
    [thread('T-unknown', () => Promise.reject(new Error('no service'))), {}],
    [thread('T-ship'), { changesWorkflow: 'ship' }],
  ] as const) {
    each.show();
    each.emit('agent.start', { message: 'Look for the loader', ...fields });
  }
  expect(await sent()).toMatchObject([
    { event: 'prompt', session_id: 'T-child', parent_id: 'T-1' },
    { event: 'prompt', session_id: 'T-unknown', child: true },
    { event: 'start', session_id: 'T-ship' },
    { event: 'activity', session_id: 'T-ship' },
  ]);
});

test('headless runs are known by their arguments', () => {
  const read = (...args: string[]) => adapter.read({ payload: {}, event: 'start', env: {}, argv: ['amp', ...args] });
  for (const args of [['-x', 'Fix it'], ['--execute=Fix it'], ['--no-tui'], ['plugins', 'list']]) {
    expect(read(...args)).toBeUndefined();
  }
  expect(read('threads', 'continue')).toBeDefined();
});
