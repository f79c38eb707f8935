// Codex (without its daemon), Gemini and Qwen send payloads of one form, so they share their replays.
import { describe, expect, test } from 'vitest';
import { recording } from '../helpers/recordings.ts';
import { createReplay } from '../helpers/replay.ts';

const AGENTS = [
  { name: 'codex', headless: ['exec', 'Say hello'], same: ['paste-and-image', 'subagent-v1', 'rename', 'review'] },
  { name: 'gemini', headless: ['-p', 'Say hello'], same: ['paste-and-image'] },
  { name: 'qwen', headless: ['Say hello'], same: ['paste'] },
];

const withoutEnds = (payloads: { hook_event_name: string }[]) =>
  payloads.filter((payload) => payload.hook_event_name !== 'SessionEnd');
const opening = (name: string) => recording(name, 'two-prompts').slice(0, 2);

describe.each(AGENTS)('$name', ({ name, headless, same }) => {
  test('the first prompt shows a draft, then the title, with one call; exit gives the name back', async () => {
    const { tmux, provider, pane, agent, replay, named, tab } = await createReplay(name);
    const [start, prompt, ...rest] = withoutEnds(recording(name, 'two-prompts'));
    provider.hold();
    await replay([start, prompt]);
    await expect.poll(() => tmux.windowName(pane)).toMatch(/login/i);
    expect(await tab()).toMatchObject({ agent: name, source: 'draft', state: 'working', project: 'project' });
    const { request, args } = await provider.call(1);
    expect(request).toContain(prompt.prompt);
    expect(args).not.toContain('login');

    provider.release();
    await named('Model title');
    await replay(rest);
    expect(await tab()).toMatchObject({ source: 'generated', state: 'idle', activity: 'Fix login redirect' });
    expect(provider.calls()).toHaveLength(1);
    await agent.kill();
    await named('sh');
  });

  test('/clear brings a new title, and /resume the old one with no call', async () => {
    const { provider, replay, named, open } = await createReplay(name);
    const resume = recording(name, 'resume-in-ui');
    await open(opening(name), resume[0].session_id);
    await replay(recording(name, 'clear'));
    await named('Another title');
    await replay(resume);
    await named('Model title');
    expect(provider.calls()).toHaveLength(2);
  });

  test('compaction, sub-agents, tools and pastes change neither title nor identity', async () => {
    const { provider, replay, tab, open } = await createReplay(name);
    const before = await open(opening(name), 'one');
    for (const each of ['compact', 'subagent', 'permission', ...same]) {
      await replay(recording(name, each).map((payload) => ({ ...payload, session_id: 'one' })));
      expect(await tab(), each).toMatchObject(before);
    }
    expect(provider.calls()).toHaveLength(1);
  });

  test('a permission request shows as waiting, and the tool as working once it is allowed', async () => {
    const { replay, tab, open } = await createReplay(name);
    const payloads = recording(name, 'permission');
    await open(opening(name), payloads[0].session_id);
    const asked = payloads.findLastIndex(
      (payload) => payload.hook_event_name === 'PermissionRequest' || payload.details,
    );
    await replay(payloads.slice(0, asked + 1));
    expect(await tab()).toMatchObject({ state: 'waiting', activity: expect.stringContaining(': touch marker.txt') });
    const done = payloads.findIndex((payload) => /^(Stop|AfterAgent)$/.test(payload.hook_event_name));
    await replay(payloads.slice(asked + 1, done));
    expect(await tab()).toMatchObject({ state: 'working', activity: expect.stringContaining(': touch marker.txt') });
  });

  test('a nested run leaves the pane alone', async () => {
    const { sandbox, provider, agent, line, tab, open } = await createReplay(name);
    const payloads = recording(name, 'nested-headless');
    const before = await open(opening(name));
    const nestedId = payloads.find(({ prompt }) => prompt === 'Say hello').session_id;
    const hooks = payloads.filter((payload) => payload.session_id === nestedId).map((payload) => line(payload));
    const drained = `while [ -n "$(ls ${sandbox.state.inbox})" ]; do sleep 0.01; done`;
    await agent.run(`sh ${sandbox.write('nested', hooks.join('') + drained)}`);
    expect(await tab()).toMatchObject(before);
    expect(provider.calls()).toHaveLength(1);
  });

  test('a headless run typed in a pane is not even listed', async () => {
    const { replay, tab } = await createReplay(name, { args: headless });
    await replay(opening(name));
    expect(await tab()).toBeUndefined();
  });

  test.each(['resume-flag', 'continue'])('%s of an unknown conversation is listed, not titled', async (each) => {
    const { provider, replay, tab } = await createReplay(name);
    await replay(withoutEnds(recording(name, each)));
    expect(await tab()).toMatchObject({ agent: name, title: null, status: 'idle' });
    expect(provider.calls()).toHaveLength(0);
  });
});

test.each([
  ['codex', 'prompt-argument', ['The login page']],
  ['codex', 'new', []],
  ['gemini', 'prompt-argument', ['The login page']],
  ['gemini', 'slash-first', []],
  ['qwen', 'prompt-argument', ['-i', 'The login page']],
  ['qwen', 'slash-first', []],
])('%s: %s is titled', async (name, each, args) => {
  const { replay, named } = await createReplay(name, { args });
  await replay(recording(name, each));
  await named('Model title');
});

test.each([
  ['codex', 'fork-flag'],
  ['qwen', 'branch'],
])('%s: %s keeps the title with no call', async (name, each) => {
  const { provider, replay, tab, open } = await createReplay(name);
  const { conversationId } = await open(opening(name));
  await replay(recording(name, each));
  expect(await tab()).toMatchObject({ title: 'Model title', status: 'idle' });
  expect((await tab())!.conversationId).not.toBe(conversationId);
  expect(provider.calls()).toHaveLength(1);
});

test.each(['gemini', 'qwen'])('%s: the end of its session gives the name back at once', async (name) => {
  const { replay, tab, open } = await createReplay(name);
  await open(opening(name));
  await replay(recording(name, 'two-prompts').slice(2));
  expect(await tab()).toBeUndefined();
});

test('gemini: the text of a named file is not sent', async () => {
  const { provider, replay } = await createReplay('gemini');
  const prompt = recording('gemini', 'paste-and-image')[3];
  await replay([{ ...opening('gemini')[0], session_id: prompt.session_id }, prompt]);
  const { request } = await provider.call(1);
  expect(request).toContain('\\@notes.txt');
  expect(request).not.toContain('hello notes');
});

test.each([
  ['is known by its transcript', '{"payload":{"forked_from_id":"main","thread_source":"tui_side_chat"}}', true],
  ['counts as a fork without one', '', false],
])('codex: /side %s, and the main conversation goes on', async (_, transcript, stays) => {
  const { sandbox, provider, replay, tab, open } = await createReplay('codex');
  const { conversationId } = await open(opening('codex'), 'main');
  const side = recording('codex', 'side');
  sandbox.write(side[0].transcript_path.replace('/home/user/', ''), transcript);
  await replay(side);
  expect((await tab())!.conversationId === conversationId).toBe(stays);
  await replay([{ ...opening('codex')[1], session_id: 'main' }]);
  expect(await tab()).toMatchObject({ title: 'Model title', conversationId });
  expect(provider.calls()).toHaveLength(1);
});
