// Unverified: these payloads are written from Cursor's documentation, not recorded.
import { expect, test } from 'vitest';
import { recording } from '../helpers/recordings.ts';
import { createReplay } from '../helpers/replay.ts';

const events = recording('cursor', 'unverified-two-prompts');

test.each([[['cursor']], [['claude']], [['cursor', 'claude']]])(
  'with the hooks of %j, Cursor is credited once, keeps its drafts and is never asked',
  async (sets) => {
    const { provider, agent, line, tab } = await createReplay('cursor', { command: 'cursor-agent' });
    const replay = (payloads: object[]) =>
      agent.run(payloads.flatMap((payload) => sets.map((set) => line(payload, { args: [set] }))).join(''));

    await replay(events.slice(0, 3));
    await expect.poll(tab).toMatchObject({ status: 'idle' });
    const first = (await tab())!;
    expect(first).toMatchObject({ agent: 'cursor', project: 'project', source: 'draft', activity: 'Shell: npm test' });
    expect(first.title).toMatch(/login/i);
    await replay(events.slice(3, 4));
    expect(await tab()).toMatchObject({ state: 'working', activity: 'Fix login redirect' });
    await replay(events.slice(4, -1));
    expect(await tab()).toMatchObject({ state: 'idle', revision: first.revision });

    const switches = recording('cursor', 'unverified-new-then-resume');
    await replay(switches.slice(0, 3));
    expect((await tab())!.title).toMatch(/release notes/i);
    await replay(switches.slice(3));
    expect(await tab()).toMatchObject({ title: first.title, conversationId: first.conversationId });

    await replay(events.slice(-1));
    expect(await tab()).toBeUndefined();
    expect(provider.calls()).toEqual([]);
  },
);

test.each([
  ['print mode', ['-p', 'Say hello'], {}],
  ['the editor', ['--type=utility'], {}],
  ['a background agent', [], { is_background_agent: true }],
])('%s is not listed', async (_, args, fields) => {
  const { replay, tab } = await createReplay('cursor', { command: 'cursor-agent', args });
  await replay([{ ...events[0], ...fields }]);
  expect(await tab()).toBeUndefined();
});

test('a tool under another id does not take the pane', async () => {
  const { replay, tab } = await createReplay('cursor', { command: 'cursor-agent' });
  await replay(events.slice(0, 2));
  const { conversationId } = (await tab())!;
  await replay([{ ...events[2], conversation_id: 'a-sub-agent' }]);
  expect(await tab()).toMatchObject({ conversationId, activity: 'Shell: npm test' });
});
