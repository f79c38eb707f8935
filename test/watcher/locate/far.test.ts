import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { AGENT_TITLES, readFarTitle } from '../../../src/watcher/locate/far-titles.ts';
import { FakeAgent } from '../../helpers/fake-agent.ts';
import { connectFar, setTitle } from '../../helpers/fake-connection.ts';
import { createScene } from '../../helpers/scene.ts';
import { inScript } from '../../helpers/wrappers.ts';

const STEPS: Record<string, [terminalTitle: string, title: string | null, state: string][]> = {
  claude: [
    ['✳ Claude Code', null, 'idle'],
    ['◐ Fix login loop', 'Fix login loop', 'working'],
    ['✳ Fix login loop', 'Fix login loop', 'idle'],
    ['✳ Claude Code', null, 'idle'],
    ['[mosh] ⠂ Release notes', 'Release notes', 'working'],
  ],
  codex: [
    ['⠙ Fix login loop | shop', 'Fix login loop', 'working'],
    ['[ ! ] Action Required | Fix login loop | shop', 'Fix login loop', 'waiting'],
    ['Release notes | shop', 'Release notes', 'idle'],
    ['⠹ shop', null, 'working'],
  ],
  opencode: [
    ['OpenCode', null, 'idle'],
    ['OC | Fix login loop', 'Fix login loop', 'idle'],
  ],
  copilot: [
    ['Fix login loop - GitHub Copilot', 'Fix login loop', 'idle'],
    ['GitHub Copilot', null, 'idle'],
  ],
  gemini: [
    ['◇  Ready (shop)'.padEnd(80), null, 'idle'],
    ['✦  Working… (shop)'.padEnd(80), null, 'working'],
    ['✋  Action Required (shop)'.padEnd(80), null, 'waiting'],
  ],
};

test.each(Object.keys(STEPS).flatMap((agent) => [[agent, false] as const, [agent, true] as const]))(
  'a far %s follows its terminal title, with no call (holdPaneTitle: %s)',
  async (agent, holdPaneTitle) => {
    const { tmux, tab, provider } = await createScene({ settings: { holdPaneTitle } });
    const far = await connectFar(tmux, '%0');
    const shown = () => tmux.format('%0', '#{@alera_title}/#{@alera_state}');
    for (const [terminalTitle, title, state] of STEPS[agent]!) {
      await setTitle(far, terminalTitle);
      await expect.poll(shown).toBe(`${title ?? ''}/${state}`);
      expect(await tab('%0')).toMatchObject({ agent, title, state });
      // The agent is known only by its own title, so it must get that back with the end of ours.
      if (title === null) expect((await tmux.format('%0', '#T')).trim()).toBe(terminalTitle.trim());
    }
    await setTitle(far, 'me@build-box: ~/shop');
    await expect.poll(shown).toBe('/');
    expect(await tab('%0')).toBeUndefined();
    expect(provider.calls()).toEqual([]);
  },
);

test.each(['Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA', 'Ga=d,d=A'])(
  'a far agent keeps its title when tmux takes the graphics command %s for another',
  async (command) => {
    const { tmux, tab } = await createScene();
    const far = await connectFar(tmux, '%0');
    await setTitle(far, '✳ Fix login loop');
    await expect.poll(() => tmux.format('%0', '#T')).toBe('Fix login loop');
    await far.run(String.raw`printf '\033_%s\033\\' '${command}'`);
    await expect.poll(() => tmux.format('%0', '#T')).toBe(command);

    // Finding a second agent takes a new look at every pane.
    const other = await tmux.newWindow();
    await setTitle(await connectFar(tmux, other), '✳ Release notes');
    await expect.poll(async () => (await tab(other))?.title).toBe('Release notes');
    expect(await tab('%0')).toMatchObject({ agent: 'claude', title: 'Fix login loop' });

    await setTitle(far, 'me@build-box: ~/shop');
    await expect.poll(() => tab('%0')).toBeUndefined();
  },
);

test("tmux gets the agents' title shapes as the source has them", async () => {
  const { tmux } = await createScene();
  expect(await tmux.format('%0', '#{@alera_agent_titles}')).toBe(AGENT_TITLES);
});

test.each(['me@host: ~', 'a | b', 'make | tee log', '⠙ npm install', 'OpenCode docs', 'vim ✳ notes', ''])(
  '"%s" is no agent',
  (title) => expect(readFarTitle(title)).toBeUndefined(),
);

test("a shell's titles and a spinner's frames do not wake the watcher", async () => {
  const { tmux, tab } = await createScene();
  const far = await connectFar(tmux, '%0');
  const heard = async (title: string) => {
    await setTitle(far, title);
    await expect.poll(() => tmux.format('%0', '#{pane_title}')).toBe(title);
    return tmux.format('%0', '#{@alera_heard}');
  };
  for (const title of ['me@host: ~', 'a | b']) expect(await heard(title)).toBe('');
  expect(await heard('◐ Claude Code')).toBe('◐ Claude Code');
  await expect.poll(async () => (await tab('%0'))?.state).toBe('working');
  expect(await heard('◑ Claude Code')).toBe('◐ Claude Code');
});

test.each(['ssh', 'mosh-client', 'docker', 'kubectl'])(
  'the title goes when %s is cut off, and does not return with the next connection',
  async (name) => {
    const { sandbox, tmux, tab } = await createScene();
    const far = await connectFar(tmux, '%0', { name });
    await setTitle(far, '◐ Fix login loop');
    await expect.poll(() => tmux.windowName('%0')).toBe('Fix login loop');
    await setTitle(far, '✳ Fix login loop');
    await expect.poll(async () => (await tab('%0'))?.state).toBe('idle');
    await far.kill();
    await expect.poll(() => tmux.format('%0', '#{window_name} #{==:#{pane_title},#{host}}')).toBe('sh 1');

    const next = await connectFar(tmux, '%0', { name });
    await sandbox.watch(tmux.env());
    expect(await tab('%0')).toBeUndefined();
    await setTitle(next, '✳ Fix login loop');
    await expect.poll(() => tmux.windowName('%0')).toBe('Fix login loop');
  },
);

test('a far agent is found through a pty wrapper, and followed on after a restart of the watcher', async () => {
  const { sandbox, tmux, tab } = await createScene();
  const far = await connectFar(tmux, '%0', { wrap: inScript });
  await setTitle(far, '⠙ Fix login loop | shop');
  await expect.poll(() => tmux.windowName('%0')).toBe('Fix login loop');
  await sandbox.killWatcher();
  await setTitle(far, 'Release notes | shop');
  await sandbox.watch();
  await expect.poll(() => tab('%0')).toMatchObject({ title: 'Release notes', state: 'idle', project: 'shop' });
  await setTitle(far, '');
  await expect.poll(() => tab('%0')).toBeUndefined();
});

test('a restarted watcher hears a far agent in a server where it had followed no pane', async () => {
  const { sandbox, tmux } = await createScene();
  await sandbox.killWatcher();
  await sandbox.watch();
  await setTitle(await connectFar(tmux, '%0'), '✳ Fix login loop');
  await expect.poll(() => tmux.windowName('%0')).toBe('Fix login loop');
});

test('a local agent is no far one, although it runs ssh and has sent no event yet', async () => {
  const { sandbox, tmux, tab } = await createScene();
  const agent = await FakeAgent.launch(tmux, '%0');
  await agent.run(`sh ${sandbox.write('tools/ssh', 'sleep 600; exit')} </dev/tty &`);
  await setTitle(agent, '✳ An earlier title');
  await expect.poll(() => tmux.format('%0', '#{@alera_heard}')).toBe('✳ An earlier title');
  await sandbox.watch(tmux.env());
  expect((await tab('%0'))?.title).toBeNull();
  await agent.start();
  await agent.prompt('Fix the login redirect loop');
  await expect.poll(() => tmux.windowName('%0')).toBe('Model title');
});

test('manual names win, secrets are left out, no provider is asked, and doctor says how the pane is known', async () => {
  const secret = 'Xk29fjQp71LmZr84TvBn';
  const { sandbox, tmux, tab, provider } = await createScene({ settings: { provider: 'claude' } });
  const far = await connectFar(tmux, '%0');
  const doctor = async () => (await sandbox.cli(['doctor', '--no-provider'])).stdout;
  await far.print('Notes on the merger with Initech');
  await setTitle(far, 'OpenCode');
  await expect.poll(async () => (await tab('%0'))?.agent).toBe('opencode');
  expect(await tmux.cli('%0', 'regenerate')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('another machine'),
  });
  expect(await doctor()).toContain('that names no conversation');

  await setTitle(far, `OC | Rotate token ${secret}`);
  await expect.poll(() => tmux.windowName('%0')).toBe('Rotate token');
  const stored = readdirSync(sandbox.state.panes).map((name) => readFileSync(join(sandbox.state.panes, name), 'utf8'));
  expect(stored.join()).not.toContain(secret);
  expect(await doctor()).toContain('it has its own title');
  expect(await doctor()).not.toContain('OpenCode');

  await tmux.cli('%0', 'rename', 'Mine');
  await setTitle(far, 'OC | Release notes');
  await expect.poll(() => tmux.format('%0', '#{@alera_heard}')).toBe('OC | Release notes');
  await sandbox.watch(tmux.env());
  expect((await tab('%0'))?.title).toBe('Mine');
  expect(await tmux.cli('%0', 'regenerate')).toMatchObject({ exitCode: 0, stdout: 'Release notes' });

  await tmux.run('rename-window', '-t', '%0', 'billing');
  await setTitle(far, 'OC | Fix login loop');
  await expect.poll(() => tmux.title('%0')).toBe('Fix login loop');
  expect(await tmux.windowName('%0')).toBe('billing');
  expect(provider.calls()).toEqual([]);
});

test('with autoGenerate off, a far agent is listed with no title', async () => {
  const { tmux, tab } = await createScene({ settings: { autoGenerate: false } });
  await setTitle(await connectFar(tmux, '%0'), '◐ Fix login loop');
  await expect.poll(() => tab('%0')).toMatchObject({ agent: 'claude', title: null, state: 'working' });
});
