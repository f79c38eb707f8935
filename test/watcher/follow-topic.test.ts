import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { createScene } from '../helpers/scene.ts';
import { tokens } from '../secrets/samples.ts';

const CSV = ['add CSV export for invoices', 'the export needs a header row', 'quote commas in customer names'];
const THEME = ['add a dark theme', 'the theme toggle is hidden', 'dark borders are faint'];

async function titledScene(settings = {}) {
  const scene = await createScene({ settings });
  const agent = await scene.titledAgent('Login redirect loop fix');
  scene.provider.reply('Invoice CSV export');
  /** `list` answers once the watcher has handled the prompts, and shows any job that they started. */
  async function type(prompts: string[]) {
    for (const prompt of prompts) await agent.prompt(prompt);
    const { title, status } = (await scene.tab(agent.pane))!;
    return { title, status, calls: scene.provider.calls().length };
  }
  return { ...scene, agent, type };
}

test('by default the title stays, and regenerate sends the latest prompts, redacted and never stored', async () => {
  const { sandbox, provider, tmux, agent, type } = await titledScene();
  const after = await type([...CSV, `upload it with ${tokens.GitHub}`]);
  expect(after).toEqual({ title: 'Login redirect loop fix', status: 'idle', calls: 1 });
  const filesWith = (text: string) =>
    execFileSync(
      'find',
      [sandbox.home, '-type', 'f', '-path', '*alera-titles*', '-exec', 'grep', '-l', text, '{}', ';'],
      { encoding: 'utf8' },
    );
  expect(filesWith('login redirect')).toContain('panes');
  expect(filesWith('header row')).toBe('');

  await tmux.cli(agent.pane, 'regenerate');
  const { request } = await provider.call(2);
  expect(request).toContain(`<latest_prompts>\n${CSV.join('\n\n')}\n\nupload it with [redacted]\n</latest_prompts>`);
});

test('the latest prompts go neither with another conversation nor to another process on the same one', async () => {
  const { provider, tmux, agent, type } = await titledScene();
  await type(CSV);
  await agent.start('clear');
  await type(['Speed up the search page', ...THEME]);
  await expect.poll(() => tmux.format(agent.pane, '#W')).toBe('Invoice CSV export');
  await tmux.cli(agent.pane, 'regenerate');
  expect((await provider.call(3)).request).toMatch(/^(?![^]*header row)[^]*theme toggle/);

  await tmux.keys(agent.pane, 'C-z');
  const other = await FakeAgent.launch(tmux, agent.pane);
  await other.start('resume', agent.session);
  await other.prompt('rename the sidebar links');
  await tmux.cli(agent.pane, 'regenerate');
  expect((await provider.call(4)).request).toMatch(/^(?![^]*theme toggle)[^]*sidebar links/);
});

test('followTopic renames the window after three prompts on another subject, once in ten minutes', async () => {
  const { provider, tmux, agent, type } = await titledScene({ followTopic: true });
  const before = await type(['the redirect drops the query string', 'run the tests', ...CSV.slice(0, 2)]);
  expect(before).toMatchObject({ status: 'idle', calls: 1 });
  await type(CSV.slice(2));
  await expect.poll(() => tmux.format(agent.pane, '#W')).toBe('Invoice CSV export');
  expect((await provider.call(2)).request).toMatch(/^(?![^]*<terminal>)[^]*header row/);
  expect(await type(THEME)).toEqual({ title: 'Invoice CSV export', status: 'idle', calls: 2 });
});

test('followTopic leaves a manual title and a manual window name alone', async () => {
  const { tmux, agent, tab, type } = await titledScene({ followTopic: true });
  await tmux.cli(agent.pane, 'rename', 'Mine');
  expect(await type(CSV)).toEqual({ title: 'Mine', status: 'idle', calls: 1 });

  await tmux.cli(agent.pane, 'reset');
  await tmux.run('rename-window', '-t', agent.pane, 'my window');
  await type(['escape quotes in the CSV cells']);
  await expect.poll(() => tmux.format(agent.pane, '#{@alera_title}')).toBe('Invoice CSV export');
  expect((await tab(agent.pane))?.status).toBe('idle');
  expect(await tmux.format(agent.pane, '#W')).toBe('my window');
});
