import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { recording } from '../helpers/recordings.ts';
import { createScene } from '../helpers/scene.ts';

async function claudeScene() {
  const scene = await createScene();
  const pane = await scene.tmux.newWindow();
  const agent = await FakeAgent.launch(scene.tmux, pane);
  const replay = (payloads: object[], env = {}) =>
    agent.run(payloads.map((each) => agent.hookLine(each, { env })).join(''));
  const named = (name: string) => expect.poll(() => scene.tmux.windowName(pane)).toBe(name);
  return { ...scene, pane, agent, replay, named };
}

/** The recorded conversation up to its first title. */
async function titledScene(session?: string) {
  const scene = await claudeScene();
  const opening = recording('claude', 'two-prompts').slice(0, 3);
  await scene.replay(opening.map((payload) => ({ ...payload, session_id: session ?? payload.session_id })));
  await scene.named('Model title');
  scene.provider.reply('Another title');
  return scene;
}

test('the first prompt shows a draft, then the title, with one call; exit gives the names back', async () => {
  const { tmux, provider, pane, replay, named, tab } = await claudeScene();
  const [start, first, stop, second, secondStop, end] = recording('claude', 'two-prompts');
  const paneTitle = await tmux.format(pane, '#T');
  provider.hold();
  await replay([start, first]);
  await expect.poll(() => tmux.windowName(pane)).toMatch(/login/i);
  expect(await tab(pane)).toMatchObject({ agent: 'claude', source: 'draft', status: 'generating', state: 'working' });
  expect((await provider.call(1)).request).toContain(first.prompt);

  provider.release();
  await named('Model title');
  expect(await tmux.format(pane, '#{@alera_title}|#T')).toBe('Model title|Model title');
  await replay([stop, second, secondStop]);
  expect(await tab(pane)).toMatchObject({ title: 'Model title', source: 'generated', status: 'idle', state: 'idle' });
  expect(provider.calls()).toHaveLength(1);

  await replay([end]);
  await named('sh');
  expect(await tmux.format(pane, '#{@alera_title}|#{@alera_state}|#T')).toBe(`||${paneTitle}`);
  expect(await tab(pane)).toBeUndefined();
});

test('/clear takes the title away, the next task gets its own, and /resume brings the old one back with no call', async () => {
  const resume = recording('claude', 'resume-in-ui');
  const { provider, replay, named } = await titledScene(resume[1].session_id);
  const clear = recording('claude', 'clear');
  await replay(clear.slice(0, 2));
  await named('sh');
  await replay(clear.slice(2));
  await named('Another title');
  await replay(resume.slice(0, 4));
  await named('Model title');
  expect(provider.calls()).toHaveLength(2);
});

test.each(['compact', 'subagent', 'permission', 'paste-and-image'])(
  '%s changes neither title nor identity',
  async (name) => {
    const payloads = recording('claude', name);
    const { provider, pane, replay, tab } = await titledScene(payloads[0].session_id);
    const { conversationId, revision } = (await tab(pane))!;
    await replay(payloads.filter((payload) => payload.hook_event_name !== 'SessionEnd'));
    expect(await tab(pane)).toMatchObject({ title: 'Model title', status: 'idle', conversationId, revision });
    expect(provider.calls()).toHaveLength(1);
  },
);

test.each([
  ['its variables', { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli', CLAUDE_CODE_SESSION_ATTENDED: '0' }, false],
  ['its ancestry', {}, true],
])('a nested claude -p is known by %s', async (_, env, asChildProcess) => {
  const payloads = recording('claude', 'nested-headless');
  const { provider, sandbox, agent, pane, replay, tab } = await titledScene(payloads[0].session_id);
  const before = await tab(pane);
  const nested = payloads.filter((payload) => payload.session_id !== payloads[0].session_id);
  if (asChildProcess) {
    const drained = `while [ -n "$(ls ${sandbox.state.inbox})" ]; do sleep 0.01; done`;
    await agent.run(
      `sh ${sandbox.write('nested', `${nested.map((each) => agent.hookLine(each)).join('')}${drained}`)}`,
    );
  } else {
    await replay(nested, env);
  }
  expect(await tab(pane)).toMatchObject({
    title: 'Model title',
    conversationId: before!.conversationId,
    state: 'idle',
  });
  expect(provider.calls()).toHaveLength(1);
});

test('/branch keeps the title, and the name that Claude gives the branch is no rename', async () => {
  const { provider, pane, replay, tab } = await titledScene();
  const before = await tab(pane);
  await replay(recording('claude', 'branch'));
  const after = await tab(pane);
  expect(after).toMatchObject({ title: 'Model title', source: 'generated', status: 'idle' });
  expect(after!.conversationId).not.toBe(before!.conversationId);
  expect(provider.calls()).toHaveLength(1);
});

test('/rename is a manual name that outlasts /clear and goes with the agent', async () => {
  const payloads = recording('claude', 'rename-then-clear');
  const { pane, replay, named, tab } = await titledScene(payloads[0].session_id);
  await replay(payloads.slice(0, -1));
  await named('Login loop');
  expect(await tab(pane)).toMatchObject({ source: 'manual' });
  await replay(payloads.slice(-1));
  await named('sh');
});

test.each(['resume-flag', 'continue', 'fork-flag'])(
  '%s of an unknown conversation is listed, not titled',
  async (name) => {
    const { provider, pane, replay, tab } = await claudeScene();
    await replay(recording('claude', name).slice(0, -1));
    expect(await tab(pane)).toMatchObject({ agent: 'claude', title: null, status: 'idle' });
    expect(provider.calls()).toHaveLength(0);
  },
);

test.each(['prompt-argument', 'slash-first'])('%s is titled', async (name) => {
  const { replay, named } = await claudeScene();
  await replay(recording('claude', name).filter((payload) => payload.hook_event_name !== 'SessionEnd'));
  await named('Model title');
});

test('a permission request shows as waiting', async () => {
  const payloads = recording('claude', 'permission');
  const { tmux, pane, replay, tab } = await titledScene(payloads[0].session_id);
  await replay(payloads.slice(0, 3));
  expect(await tab(pane)).toMatchObject({ state: 'waiting', activity: 'Bash: touch marker.txt' });
  await expect.poll(() => tmux.format(pane, '#{@alera_state}')).toBe('waiting');
});

test('a hook without TMUX_PANE or TMUX still finds its pane', async () => {
  const { replay, named } = await claudeScene();
  await replay(recording('claude', 'two-prompts').slice(0, 2), { TMUX: '', TMUX_PANE: '' });
  await named('Model title');
});

test('work on an accepted plan in a cleared context, which has no prompt, is titled from the screen', async () => {
  const { tmux, provider, titledAgent } = await createScene();
  const agent = await titledAgent('Plan the login fix');
  provider.reply('Login fix');
  await agent.start('clear');
  await expect.poll(() => tmux.title(agent.pane)).toBe('');
  await agent.event('PreToolUse', { tool_name: 'Edit', tool_input: { file_path: '/app/session.ts' } });
  // Output counts from the watcher's first capture after the start, which a busy machine delays. So the work goes on.
  let round = 0;
  async function titleAfterMoreWork() {
    await agent.print(`Editing cookie parser ${++round} as planned\nThe redirect loop is gone in test ${round}`);
    await agent.event('Stop', { last_assistant_message: 'Finished' });
    return tmux.title(agent.pane);
  }
  await expect.poll(titleAfterMoreWork, { interval: 1000 }).toBe('Login fix');
  expect((await provider.call(2)).request).toContain('redirect loop is gone');
});

test("a sub-agent's tool shows, also in its dialog, and only until its task ends", async () => {
  const { tab, titledAgent } = await createScene();
  const agent = await titledAgent('Login loop');
  const task = { tool_name: 'Task', tool_input: { description: 'Find config' } };
  const tool = { agent_id: 'a1', tool_name: 'Bash', tool_input: { command: 'ls' } };
  for (const [event, fields, activity] of [
    ['PreToolUse', task, 'Task: Find config'],
    ['PreToolUse', tool, 'Bash: ls'],
    ['Notification', { notification_type: 'permission_prompt' }, 'Bash: ls'],
    ['PostToolUse', tool, 'Bash: ls'],
    ['PostToolUse', task, 'Task: Find config'],
    // A task in the background ends with a prompt that Claude Code makes up.
    ['PreToolUse', tool, 'Bash: ls'],
    ['UserPromptSubmit', { prompt: '<task-notification>\n<task-id>a1</task-id>\n</task-notification>' }, null],
  ] as const) {
    await agent.event(event, fields);
    expect(await tab(agent.pane)).toMatchObject({ activity });
  }
});
