import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { createScene } from '../helpers/scene.ts';
import { openUi } from './scene.ts';

const SPINNER = /[⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏]/;

async function untitledScene(count: number) {
  const scene = await createScene({ settings: { autoGenerate: false } });
  const agents = [];
  while (agents.length < count) {
    const agent = await FakeAgent.launch(scene.tmux, await scene.tmux.newWindow());
    await agent.start();
    await agent.prompt('Fix the login redirect loop');
    agents.push(agent);
  }
  return { ...scene, agents };
}

test('two clients that regenerate at once cause one call, and both show its spinner and its title', async () => {
  const { tmux, provider, titledAgent } = await createScene();
  const { pane } = await titledAgent('First title');
  const clients = [await openUi(tmux), await openUi(tmux, { columns: 40 })];
  for (const ui of clients) await ui.shows('r Regenerate');
  provider.hold();
  provider.reply('Second title');
  await tmux.run('send-keys', '-t', clients[0].pane, 'rr', ';', 'send-keys', '-t', clients[1].pane, 'r');
  for (const ui of clients) {
    await ui.shows('r Generating…');
    await ui.selects(SPINNER);
    await ui.keys('r', '?');
    await ui.shows('Move');
    await ui.keys('q');
  }
  provider.release();
  for (const ui of clients) {
    await ui.selects('Second title');
    await ui.shows('r Regenerate');
    expect(await ui.screen()).not.toMatch(/Cannot/);
  }
  expect(provider.calls()).toHaveLength(2);
  await expect.poll(() => tmux.windowName(pane)).toBe('Second title');
});

test('a failure shows its cause to every client, and r retries', async () => {
  const { tmux, provider } = await untitledScene(1);
  const [ui, phone] = [await openUi(tmux), await openUi(tmux, { columns: 40 })];
  await ui.shows('r Generate ');
  provider.reply('');
  await ui.keys('r');
  for (const each of [ui, phone]) await each.shows(/✗ untitled[^]*provider claude failed[^]*r Retry/);
  provider.reply('Fix login loop');
  await ui.keys('r');
  await ui.selects('Fix login loop');
  for (const each of [ui, phone]) await each.lacks(/failed|Retry/);
});

test('rename edits the title like a shell line, refuses an empty one, and reset undoes it', async () => {
  const { tmux, titledAgent } = await createScene();
  const { pane } = await titledAgent('Fix login loop');
  const ui = await openUi(tmux);
  await ui.keys('e', 'C-w', 'q🎉🎉', 'BSpace', 'Home', 'DC', 'M');
  await ui.shows('Name: Mix login q🎉');
  await ui.keys('Enter');
  await ui.selects('✎ Mix login q🎉');
  await expect.poll(() => tmux.title(pane)).toBe('Mix login q🎉');

  await ui.keys('e', 'Left', 'C-u', 'Enter');
  await ui.shows(/Cannot rename: the title is empty.*\n Name:/);
  await ui.keys('never saved', 'Escape');
  await ui.lacks('Name:');
  await ui.keys('x');
  await ui.shows('Drop your name “Mix login q🎉”?');
  await ui.keys('y');
  await ui.selects(/claude +Fix login loop/);
  await ui.shows('Dropped the name “Mix login q🎉”');
  await expect.poll(() => tmux.windowName(pane)).toBe('Fix login loop');
});

test('a word typed as if to search costs no name; y replaces it, and u brings it back', async () => {
  const { tmux, provider, titledAgent } = await createScene();
  const { pane } = await titledAgent('Fix login loop');
  await tmux.cli(pane, 'rename', 'Release notes');
  const ui = await openUi(tmux, { args: '--sidebar' });
  await ui.keys('rel', 'r', 'Enter', 'x', 'n', 'ui', 'r', 'Escape', '?');
  await ui.shows('Move a page');
  expect(await tmux.title(pane)).toBe('Release notes');
  expect(provider.calls()).toHaveLength(1);

  provider.reply('Second title');
  await ui.keys('q', 'r');
  await ui.shows('Replace your name “Release notes”?');
  await ui.keys('y');
  await ui.selects('Second title');
  await ui.shows('u Undo');
  await ui.keys('u');
  await ui.selects('✎ Release notes');
  await expect.poll(() => tmux.title(pane)).toBe('Release notes');
});

test("a window's own name is asked about too, and a TUI opened later can undo its loss", async () => {
  const { tmux, titledAgent } = await createScene();
  const { pane } = await titledAgent('Fix login loop');
  await tmux.run('rename-window', '-t', pane, 'release');
  const ui = await openUi(tmux);
  await ui.keys('x');
  await ui.shows('Drop the name that you gave its window?');
  await ui.keys('yq');
  await expect.poll(() => tmux.windowName(pane)).toBe('Fix login loop');
  const later = await openUi(tmux);
  await later.keys('u');
  await expect.poll(() => tmux.windowName(pane)).toBe('release');
  await later.keys('u');
  await later.shows('nothing to undo');
  expect(await tmux.title(pane)).toBe('Fix login loop');
});

test('a paste is text in a prompt and nothing in the list', async () => {
  const { tmux, provider, titledAgent } = await createScene();
  await titledAgent('Fix login loop');
  const ui = await openUi(tmux);
  await tmux.run('set-buffer', 'run\nquick\n');
  await tmux.run('paste-buffer', '-p', '-t', ui.pane);
  await ui.keys('e', 'C-u');
  await tmux.run('paste-buffer', '-p', '-t', ui.pane);
  await ui.keys('!');
  await ui.shows('Name: run quick!');
  expect(provider.calls()).toHaveLength(1);
});

test('title all asks first, shows progress, and leaves named agents alone', async () => {
  const { tmux, provider, agents } = await untitledScene(3);
  await tmux.cli(agents[1].pane, 'rename', 'Mine');
  const ui = await openUi(tmux);
  await ui.keys('a');
  await ui.shows('Title 2 agents?');
  await ui.keys('n');
  await ui.shows('a Title all');
  expect(provider.calls()).toHaveLength(0);

  provider.hold();
  await ui.keys('a', 'y');
  await ui.shows('Titling 0/2');
  await provider.call(2);
  await agents[2].kill();
  await ui.shows(/Titling 1\/2 ━+─+/);
  provider.release();
  await ui.shows(/Model title[^]*✎ Mine[^]*Titled 1 of 2 agents/);
  expect(provider.calls()).toHaveLength(2);
});

test('with generation off, the list says so and r calls nothing', async () => {
  const { sandbox, tmux, provider } = await untitledScene(1);
  const ui = await openUi(tmux);
  await sandbox.cli(['config', 'set', 'enabled', 'false']);
  await ui.shows('Generation is off');
  await ui.keys('r');
  await ui.shows('Cannot generate: generation is off');
  expect(provider.calls()).toHaveLength(0);
});
