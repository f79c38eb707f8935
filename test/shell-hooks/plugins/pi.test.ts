import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadPlugin, paneFor } from '../../helpers/plugin.ts';
import { recording } from '../../helpers/recordings.ts';

async function fakePi() {
  const { plugin, sent, hook } = await loadPlugin('pi');
  let handlers: Record<string, (event: object, context: object) => unknown> = {};
  const load = () => (
    (handlers = {}),
    plugin({ on: (name: string, handler: () => void) => (handlers[name] = handler) })
  );
  load();

  function emit(name: string, event: object, { mode = 'tui', id = 'a', userMessages = 0, ...more } = {}) {
    const getBranch = () => Array.from({ length: userMessages }, () => ({ message: { role: 'user' } }));
    const sessionManager = { getSessionId: () => id, getSessionName: () => undefined, getBranch };
    return handlers[name]?.(event, { mode, cwd: '/project', sessionManager, isIdle: () => true, ...more });
  }
  /** The payloads that each step of a recording causes, by the step's description. */
  async function replay(name: string) {
    const steps = new Map<string, object[]>();
    let step: object[] = [];
    for (const line of recording('pi', name)) {
      if (line.step) steps.set(line.step, (step = []));
      else if (line.name === 'load') load();
      else if (line.data) emit(line.name, line.data.event, line.data.ctx);
      step.push(...(await sent()));
    }
    return steps;
  }
  return { emit, replay, sent, hook };
}

test('the recorded conversations, through the watcher', async () => {
  const { replay } = await fakePi();
  const { deliver, provider } = await paneFor('pi');
  const titles = [];
  for (const name of ['two-prompts', 'new-resume-fork']) {
    for (const [step, payloads] of await replay(name)) titles.push([step, (await deliver(payloads))?.title]);
  }
  expect(Object.fromEntries(titles)).toMatchObject({
    'start: pi': null,
    'first prompt': 'Task number 1',
    'second prompt': 'Task number 1',
    '/name': 'My own name',
    '/new': 'My own name',
    '/clone': 'My own name',
    '/reload': 'My own name',
    '/quit': undefined,
  });
  expect(provider.calls()).toHaveLength(1);
});

test('each recorded start is told apart', async () => {
  const { replay } = await fakePi();
  const sources = async (name: string) =>
    [...(await replay(name)).values()].flat().flatMap((payload) => ('source' in payload ? [payload.source] : []));
  expect(await sources('new-resume-fork')).toEqual(['new', 'resume', 'fork', 'fork', 'resume']);
  expect(await sources('cli-prompt-and-continue')).toEqual(['new', 'resume']);
});

test('a name given at launch is a rename', async () => {
  const { emit, sent } = await fakePi();
  const { deliver } = await paneFor('pi');
  const sessionManager = { getSessionId: () => 'a', getSessionName: () => 'billing-work', getBranch: () => [] };
  process.argv.push('--name');
  emit('session_start', { reason: 'startup' }, { sessionManager });
  process.argv.pop();
  expect(await deliver(await sent())).toMatchObject({ title: 'billing-work', source: 'manual' });
});

test('print and JSON runs report nothing', async () => {
  const { replay } = await fakePi();
  expect([...(await replay('headless')).values()]).toEqual([[], []]);
});

test("tools, replies and dialogs are activity, and an extension's message is no prompt", async () => {
  const { emit, sent } = await fakePi();
  emit('input', { text: 'Continue', source: 'extension' });
  emit('tool_execution_start', { toolName: 'write', args: { path: '/a/b.ts', content: 'private' } });
  emit('message_end', { message: { role: 'user', content: [{ type: 'text', text: 'The prompt' }] } });
  emit('message_end', {
    message: { role: 'assistant', content: [{ type: 'thinking' }, { type: 'text', text: 'Done' }] },
  });
  emit('ui_prompt_start', {});
  expect(await sent()).toMatchObject([{ activity: 'write: b.ts' }, { activity: 'Done' }, { state: 'waiting' }]);
});

test('the text of an attached file is no part of the prompt', async () => {
  const { emit, sent } = await fakePi();
  emit('input', { text: '<file name="/a/spec.md">\nprivate\n</file>\nAdd the export' });
  expect(await sent()).toMatchObject([{ prompt: 'Add the export' }]);
});

test('a name counts as a rename only when a key press brought it', async () => {
  const { emit, sent } = await fakePi();
  let press = () => {};
  emit('session_start', {}, { ui: { onTerminalInput: (handler: () => void) => (press = handler) } });
  emit('session_info_changed', { name: 'Derived' });
  expect(press()).toBeUndefined();
  emit('session_info_changed', { name: 'Typed' });
  press();
  emit('input', { text: 'Fix it' });
  emit('session_info_changed', { name: 'Derived from the prompt' });
  expect((await sent()).flatMap(({ session_name: name }) => name ?? [])).toEqual(['Typed']);
});

test('no handler throws or makes Pi wait, with a broken context or no hook', async () => {
  const { emit, sent, hook } = await fakePi();
  expect(emit('input', { text: 'Fix it' }, { sessionManager: null })).toBeUndefined();
  rmSync(hook);
  expect(emit('input', { text: 'x'.repeat(1_000_000) })).toBeUndefined();
  expect(await sent()).toEqual([]);
});
