// Unverified: these payloads are written from Cursor's documentation, not recorded.
import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shellQuote } from '../../src/text/shell-quote.ts';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { recording } from '../helpers/recordings.ts';
import { createReplay } from '../helpers/replay.ts';
import { createSandbox, createScene } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';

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

test.each(['sh', 'bash', 'zsh'].flatMap((shell) => ['cursor', 'claude'].map((hooks) => [shell, hooks] as const)))(
  'started as `agent`, with the payload as a here-document in %s, the hooks of %s give a title',
  async (shell, hooks) => {
    const { sandbox, tmux, tab } = await createScene();
    await sandbox.cli(['install', hooks]);
    const file = join(sandbox.home, hooks === 'cursor' ? '.cursor/hooks.json' : '.claude/settings.json');
    const installed = JSON.parse(readFileSync(file, 'utf8')).hooks;
    const commandOf = (own: string, claudes: string) =>
      hooks === 'cursor' ? installed[own][0].command : installed[claudes][0].hooks[0].command;
    const call = (command: string, payload: object) =>
      `${shell} -c ${shellQuote(`${command} <<'CURSOR_HOOK_EOF'\n${JSON.stringify(payload)}\nCURSOR_HOOK_EOF`)}`;

    const pane = await tmux.newWindow();
    const agent = await FakeAgent.launch(tmux, pane, { name: 'agent' });
    const answer = join(sandbox.root, 'answer');
    await agent.run(call(commandOf('sessionStart', 'SessionStart'), events[0]!));
    // More than a pipe holds, since shells pass a long here-document in another way than a short one.
    const prompt = { ...events[1], attachments: ['x'.repeat(100_000)] };
    await agent.run(`${call(commandOf('beforeSubmitPrompt', 'UserPromptSubmit'), prompt)} >${answer}`);
    await expect.poll(() => tmux.windowName(pane)).toMatch(/login/i);
    expect(await tab(pane)).toMatchObject({ agent: 'cursor' });
    expect(readFileSync(answer, 'utf8')).toBe(hooks === 'cursor' ? '{"continue":true}\n' : '');

    await agent.kill();
    await expect.poll(() => tab(pane)).toBeUndefined();
  },
);

test("a program named `agent` is Cursor only if it is a link to Cursor's own", async () => {
  const sandbox = createSandbox();
  const script = '#!/bin/sh\necho started\nread -r _\n';
  const [unrelated, link] = [sandbox.write('other/agent', script, 0o755), join(sandbox.bin, 'agent')];
  symlinkSync(unrelated, link);
  expect((await sandbox.cli(['setup', '--dry-run'])).stdout).not.toContain('Cursor');
  rmSync(link);
  symlinkSync(sandbox.write('versions/1/cursor-agent', script, 0o755), link);
  expect((await sandbox.cli(['setup', '--dry-run'])).stdout).toContain('Found Cursor');

  const tmux = await Tmux.start(sandbox);
  const panes = [await tmux.newWindow(), await tmux.newWindow()];
  for (const [index, program] of ['agent', unrelated].entries()) {
    await tmux.type(panes[index]!, program);
    await expect.poll(() => tmux.screen(panes[index]!)).toContain('started');
  }
  await sandbox.cli(['setup', '--yes'], { env: { TMUX: `${tmux.socket},${tmux.pid},0` } });
  expect(await sandbox.tabs()).toMatchObject([{ pane: panes[0], agent: 'cursor' }]);
});
