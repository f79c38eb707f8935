import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shellQuote } from '../../../src/text/shell-quote.ts';
import { FakeAgent } from '../../helpers/fake-agent.ts';
import { createScene } from '../../helpers/scene.ts';
import { until, whileStopped } from '../../helpers/wait.ts';
import { canBubblewrap, inBubblewrap, inNeovim, inScript, inSetsid } from '../../helpers/wrappers.ts';

const isLinux = process.platform === 'linux';
const OWN_PIDS = '--unshare-pid --proc /proc';

type Scene = Awaited<ReturnType<typeof createScene>>;
type Wrap = (line: string) => string;

async function prompted({ tmux }: Scene, wrap: Wrap, pane = '%0') {
  const agent = await FakeAgent.launch(tmux, pane, { wrap });
  await agent.start();
  await agent.prompt('Fix the login redirect loop');
  return agent;
}

const WAYS: [string, Wrap, boolean][] = [
  ['Neovim', inNeovim, true],
  ['script', inScript, true],
  ['Neovim under script', (line) => inScript(inNeovim(line)), true],
  ['setsid -w', inSetsid, isLinux],
  ['bwrap --unshare-pid', inBubblewrap(OWN_PIDS), canBubblewrap],
  ['bwrap --unshare-pid with the outer /proc', inBubblewrap('--unshare-pid'), canBubblewrap],
  ['bwrap --new-session', inBubblewrap('--new-session'), canBubblewrap],
  ['bwrap with both, in Neovim', (line) => inNeovim(inBubblewrap(`${OWN_PIDS} --new-session`)(line)), canBubblewrap],
  ['Neovim in bwrap --new-session', (line) => inBubblewrap(`${OWN_PIDS} --new-session`)(inNeovim(line)), canBubblewrap],
];

test.each(WAYS.filter(([, , isPossible]) => isPossible))(
  'an agent in %s names its pane until it exits',
  async (_, wrap) => {
    const scene = await createScene();
    const { sandbox, tmux, tab, provider } = scene;
    const agent = await prompted(scene, wrap);
    await expect.poll(() => tmux.windowName('%0')).toBe('Model title');
    await agent.event('PermissionRequest', { tool_name: 'Bash' });
    expect(await tab('%0')).toMatchObject({ agent: 'claude', state: 'waiting' });

    const nested = { session_id: 'nested', source: 'startup', prompt: 'Say hello' };
    const hooks = ['SessionStart', 'UserPromptSubmit'].map((event) => agent.hookLine(agent.payload(event, nested)));
    const drained = `while [ -n "$(ls ${sandbox.state.inbox})" ]; do sleep 0.02; done`;
    const run = `sh ${sandbox.write('nested', hooks.join('') + drained)}`;
    await agent.run(`${run}; ${inScript(run)}`);
    expect((await tab('%0'))?.title).toBe('Model title');
    expect(provider.calls()).toHaveLength(1);

    await agent.quit();
    await expect.poll(() => tmux.title('%0')).toBe('');
  },
);

test.each<[string, Wrap]>([
  ['in the background', (line) => `${inScript(line)} </dev/null >/dev/null &`],
  ['detached', (line) => `(${inScript(line)} </dev/null >/dev/null &)`],
  ['in the foreground', (line) => `sleep 600 | ${inScript(line)} >/dev/null`],
  ['by an editor', (line) => `nvim --clean -n -c ${shellQuote(`call jobstart(${JSON.stringify(inScript(line))})`)}`],
])('a terminal window that is opened %s is not the pane', async (_, wrap) => {
  const scene = await createScene();
  const agent = await prompted(scene, wrap);
  expect(await scene.sandbox.tabs()).toEqual([]);
  expect((await scene.sandbox.cli(['doctor', '--no-provider'])).stdout).toContain('an event found no pane');
  expect(await scene.sandbox.tabs()).toEqual([]);
  await agent.kill();
});

test("an editor's own job with no terminal renames nothing", async () => {
  const scene = await createScene();
  await prompted(scene, (line) => `nvim --clean -n -c ${shellQuote(`call jobstart(${JSON.stringify(line)})`)}`);
  expect(await scene.sandbox.tabs()).toEqual([]);
});

test('of two agents in one editor the one prompted last names the pane, and the other when that exits', async () => {
  const scene = await createScene();
  const { sandbox, tmux, tab, provider } = scene;
  const named = (title: string) => expect.poll(() => tmux.windowName('%0')).toBe(title);
  provider.reply('Login loop');
  const first = await prompted(scene, inNeovim);
  await named('Login loop');
  await first.event('UserPromptSubmit', { prompt: 'Go on', session_title: 'My name' });
  await named('My name');

  await tmux.keys('%0', 'C-\\', 'C-n');
  const second = await FakeAgent.launch(tmux, '%0', { wrap: (line) => `:split | terminal ${line}` });
  await second.start();
  expect((await tab('%0'))?.title).toBe('My name');
  provider.reply('Release notes');
  await second.prompt('Write the release notes');
  await named('Release notes');
  await first.event('Stop');
  expect(await tab('%0')).toMatchObject({ title: 'Release notes', state: 'working' });

  await first.prompt('Add a test');
  await named('My name');
  // The watcher learns of the death only as it handles the other's event.
  await whileStopped((await sandbox.watcherPid())!, async () => {
    await second.event('PermissionRequest', { tool_name: 'Bash' });
    await first.kill();
  });
  await named('Release notes');
  expect((await tab('%0'))?.state).toBe('waiting');
  expect(provider.calls()).toHaveLength(2);
  await second.kill();
  await named('nvim');
});

test("regenerate sends an agent's output under script, and never an editor's screen", async () => {
  const scene = await createScene();
  const { sandbox, tmux, tab, provider } = scene;
  const file = sandbox.write('notes.txt', 'The merger with Initech closes on Friday\n');
  const ways: [Wrap, boolean][] = [
    [(line) => inNeovim(line, file), false],
    [inScript, true],
  ];
  for (const [wrap, sendsOutput] of ways) {
    const agent = await prompted(scene, wrap, await tmux.newWindow());
    await until('the title', async () => (await tab(agent.pane))?.source === 'generated');
    await agent.print('The cookie path was wrong');
    await expect.poll(() => tmux.screen(agent.pane)).toMatch(sendsOutput ? /cookie path/ : /cookie path[^]*Initech/);
    expect(await tmux.cli(agent.pane, 'regenerate')).toMatchObject({ exitCode: 0 });
    const { request } = provider.calls().at(-1)!;
    expect(request).toContain('login redirect loop');
    expect(request).not.toContain('Initech');
    expect(request.includes('cookie path')).toBe(sendsOutput);
  }
});

test('an agent that was running in an editor before we looked is listed', async () => {
  const { sandbox, tmux, tab } = await createScene();
  await FakeAgent.launch(tmux, '%0', { wrap: inNeovim });
  await sandbox.watch(tmux.env());
  expect(await tab('%0')).toMatchObject({ agent: 'claude', title: null });
});

test.runIf(canBubblewrap).each(['--tmpfs ~/.claude', '--ro-bind ~/.claude ~/.claude', '--unshare-net'])(
  'an agent under bwrap %s is not asked from outside, and its own title shows',
  async (flags) => {
    const scene = await createScene();
    const { sandbox, tmux, tab, provider } = scene;
    sandbox.write('.claude/settings.json', '{}');
    const agent = await prompted(scene, inBubblewrap(`${OWN_PIDS} ${flags}`));
    expect((await tab('%0'))?.source).toBe('draft');
    await agent.run(String.raw`printf '\033]0;✳ Redirect after sign-in\007'`);
    await expect.poll(() => tmux.windowName('%0')).toBe('Redirect after sign-in');
    expect(provider.calls()).toEqual([]);
    await agent.quit();
  },
);

test.runIf(canBubblewrap)("a sandbox's own terminal is not taken for the pane that has its number", async () => {
  const scene = await createScene();
  const { sandbox, tmux } = scene;
  const pane = await tmux.newWindow();
  const decoy = await tmux.format('%0', '#{pane_tty}');
  // Each open of ptmx takes the next number, until the agent's terminal gets that of the other pane.
  const holders = `for n in $(seq ${decoy.replace(/\D/g, '')}); do exec {fd}<>/dev/ptmx; done`;
  const wrap: Wrap = (line) =>
    inBubblewrap(`${OWN_PIDS} --dev /dev`)(`bash ${sandbox.write('boxed', `${holders}\n${inScript(line)}`)}`);
  const agent = await prompted(scene, wrap, pane);
  await agent.run(`[ "$(tty)" = ${decoy} ] && touch ~/same-name`);
  expect(existsSync(join(sandbox.home, 'same-name'))).toBe(true);
  expect(await sandbox.tabs()).toMatchObject([{ pane, agent: 'claude' }]);
  await agent.quit();
  await expect.poll(() => tmux.format(pane, '#{pane_current_command}')).toBe('sh');
});

test('a command from the pane beside it finds an agent that runs unheard in a wrapper', async () => {
  const { sandbox, tmux } = await createScene();
  await FakeAgent.launch(tmux, '%0', { wrap: inScript });
  const beside = await tmux.run('split-window', '-dPF', '#{pane_id}', '-t', '%0');
  const client = await sandbox.client();
  const found = await client.request('tabs.find', { env: tmux.env(), pane: beside, beside: true });
  expect(found).toMatchObject({ pane: '%0', agent: 'claude' });
});
