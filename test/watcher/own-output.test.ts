import { expect, test } from 'vitest';
import { processes } from '../../src/system/processes.ts';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { createScene } from '../helpers/scene.ts';
import { until } from '../helpers/wait.ts';

/** Real shells, each with a prompt that we know and one that we do not. */
const SHELLS = [
  'env PS1="$ " sh',
  'env PS1="→ " bash --norc',
  'env PS1="~ " RPS1="12:00" zsh -f',
  `fish --no-config -C 'function fish_prompt; echo "⋊ "; end'`,
];

async function sceneIn(shell: string) {
  const scene = await createScene();
  const { tmux, provider } = scene;
  const pane = await tmux.newWindow(`exec ${shell}`);
  const shows = (text: string | RegExp) => expect.poll(() => tmux.screen(pane)).toMatch(text);
  await shows(/\S/);
  const isInFront = ({ pid }: FakeAgent) => processes.inspect(pid)!.group === processes.inspect(pid)!.foreground;

  async function say(agent: FakeAgent, text: string) {
    await agent.print(text);
    await shows(text.split('\n').at(-1)!);
  }
  async function suspend(agent: FakeAgent) {
    await tmux.keys(pane, 'C-z');
    await until('the shell', () => !isInFront(agent));
    await tmux.type(pane, 'printf "%s-%s\\n" foreign shell');
    await shows('foreign-shell');
  }
  async function resume(agent: FakeAgent) {
    await tmux.type(pane, 'fg');
    await until('the agent', () => isInFront(agent));
  }
  async function regenerated() {
    const calls = provider.calls().length;
    await tmux.cli(pane, 'regenerate');
    return provider.calls()[calls]?.request ?? '';
  }
  return { ...scene, pane, say, suspend, resume, regenerated };
}

test.each(SHELLS)('in %s, nothing from a pause goes to the agent that was paused', async (shell) => {
  const { tmux, pane, titledAgent, say, suspend, resume, regenerated } = await sceneIn(shell);
  const claude = await titledAgent('Login loop', pane);
  await suspend(claude);
  expect(await regenerated()).toMatch(/^(?![^]*foreign)[^]*login redirect/);
  await resume(claude);
  await say(claude, 'Own words after the first pause');
  expect(await regenerated()).toMatch(/^(?![^]*foreign)[^]*Own words after the first/);

  await suspend(claude);
  const other = await FakeAgent.launch(tmux, pane, { name: 'codex' });
  await other.start();
  await other.prompt('A foreign task');
  await say(other, '› A foreign task\n• A foreign reply\n$ npm test\nforeign result');
  await other.quit();
  await until('the other agent to end', () => !processes.inspect(other.pid));
  await resume(claude);
  await expect.poll(() => tmux.title(pane)).toBe('Login loop');
  expect(await regenerated()).toMatch(/^(?![^]*foreign)[^]*login redirect/);
  await say(claude, 'Own words after the second pause');
  expect(await regenerated()).toMatch(/^(?![^]*foreign)[^]*Own words after the second/);
});

test.each(['no event', 'a resume', 'a prompt'])(
  "with no launch line that we know, an earlier agent's text stays out after %s",
  async (firstSign) => {
    const { tmux, pane, tab, say, regenerated } = await sceneIn(SHELLS[1]!);
    const earlier = await FakeAgent.launch(tmux, pane, { name: 'gemini' });
    await say(earlier, 'Gemini CLI v0.72.0\n> A foreign task\n$ npm test\nA foreign reply, long enough to be titled');
    await earlier.kill();
    const claude = await FakeAgent.launch(tmux, pane);
    if (firstSign === 'no event') return expect(await regenerated()).not.toContain('foreign');

    await (firstSign === 'a resume' ? claude.start('resume') : claude.prompt('Carry on'));
    await tab(pane);
    await regenerated();
    await say(claude, 'Own words about the cookie domain');
    expect(await regenerated()).toMatch(/^(?![^]*foreign)[^]*Own words/);
  },
);
