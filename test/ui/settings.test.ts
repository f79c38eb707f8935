import { lstatSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { readSettings } from '../../src/settings/read.ts';
import { fields, PROVIDERS } from '../../src/settings/schema.ts';
import { PLACES, UNPLACED } from '../../src/ui/settings/places.ts';
import { createSandbox, createScene } from '../helpers/scene.ts';
import { openUi } from './scene.ts';

const goTo = (name: string, names: readonly string[] = PLACES.map(({ id }) => id)) =>
  `g${'j'.repeat(names.indexOf(name))}`;

test('every setting of the schema has one place under a plain label', () => {
  expect(PLACES.filter(({ group }) => group === UNPLACED)).toEqual([]);
  expect(PLACES.map(({ id }) => id).sort()).toEqual([...fields.keys()].sort());
});

test('the screen lists them in groups, the main ones first, and a second click changes one', async () => {
  const { sandbox, tmux } = await createScene();
  const ui = await openUi(tmux, { rows: fields.size + 30 });
  await ui.keys('s');
  await ui.shows(/Main ─+\n❯ Titles +● on\n +Provider +auto\n +Model .*\n +Instructions /);
  const labels = async () =>
    (await ui.screen()).split('\n').flatMap((line) => /^[❯ ] (\S.*?) {2}/.exec(line)?.[1] ?? []);
  await expect.poll(labels).toEqual(PLACES.map(({ label }) => label));
  await ui.click('Instant draft');
  await ui.shows('── draft ─');
  expect(readSettings(sandbox.settingsFile).draft).toBe(true);
  await ui.click('Instant draft');
  await expect.poll(() => readSettings(sandbox.settingsFile).draft).toBe(false);
});

test('choosing http asks for what it needs, and saves nothing before the last answer', async () => {
  const { sandbox, tmux } = await createScene();
  const ui = await openUi(tmux);
  const chooseHttp = [goTo('provider'), 'Enter', goTo('http', PROVIDERS), 'Enter'];
  await ui.keys('s', ...chooseHttp, 'Enter');
  await ui.shows('Server URL is needed');
  await ui.keys('localhost', 'Enter');
  await ui.shows(/must be an http or https URL\n Server URL ❯ localhost/);
  await ui.keys('C-a', 'http://', 'Enter');
  await ui.shows('Key variable ❯');
  await ui.keys('Escape');
  await ui.shows('Try it');
  expect(readSettings(sandbox.settingsFile)).toMatchObject({ provider: 'auto', 'http.baseUrl': '' });

  await ui.keys(...chooseHttp, 'http://localhost/v1', 'Enter', 'MY_KEY', 'Enter', 'tiny', 'Enter');
  await expect
    .poll(() => readSettings(sandbox.settingsFile))
    .toMatchObject({
      provider: 'http',
      'http.baseUrl': 'http://localhost/v1',
      'http.apiKeyEnv': 'MY_KEY',
      model: 'tiny',
    });
});

test('the sidebar toggle shows redacted activity in every client, and never the prompt', async () => {
  const { sandbox, tmux, titledAgent } = await createScene();
  const agent = await titledAgent('Tidy sessions');
  const [ui, other] = [await openUi(tmux), await openUi(tmux, { args: '--sidebar' })];
  await ui.keys('s', goTo('showTitlesInSidebar'), 'Space', 'q');
  await other.selects('no activity yet');
  const secret = `ghp_${'a1B2'.repeat(9)}`;
  await agent.event('PreToolUse', { tool_name: 'Bash', tool_input: { command: `deploy --token ${secret}` } });
  for (const each of [ui, other]) await each.selects('Bash');
  expect(await other.screen()).not.toMatch(/a1B2|redirect|Tidy/);
  await agent.event('Stop', { last_assistant_message: 'All tests pass now.' });
  await other.selects('All tests pass now.');

  await sandbox.cli(['config', 'set', 'showTitlesInSidebar', 'true']);
  for (const each of [ui, other]) await each.selects('Tidy sessions');
});

test('a bad value is refused with its rule and stays to be mended; a good one applies at once', async () => {
  const { tmux, titledAgent } = await createScene();
  const { pane } = await titledAgent('Fix login loop');
  const ui = await openUi(tmux);
  await ui.keys('s', goTo('format'), 'Enter', ' {agen}', 'Enter');
  await ui.shows(/format must be text with[^]*❯ \{title\} \{agen\}/);
  await ui.keys('Left', 't', 'Enter');
  await expect.poll(() => tmux.windowName(pane)).toBe('Fix login loop claude');
  await ui.keys('d', 'Enter');
  await expect.poll(() => tmux.windowName(pane)).toBe('Fix login loop');
});

test('providers are marked, and try it shows the title and the time, or the cause', async () => {
  const { sandbox, tmux, provider, titledAgent } = await createScene();
  const { pane } = await titledAgent('Own title');
  const ui = await openUi(tmux);
  provider.reply('Sample title');
  await ui.keys('s', goTo('language'), 'Enter', 'Dutch', 'Enter', 't');
  await ui.shows(/“Sample title” from claude in [\d.]+ m?s/);
  const { args, request } = await provider.call(2);
  expect(args + request).toContain('Dutch');
  expect(await tmux.title(pane)).toBe('Own title');

  await ui.keys(goTo('provider'), 'Enter');
  await ui.shows(/claude +✓ installed[^]*command +asks for the command/);
  await ui.keys(goTo('command', PROVIDERS), 'Enter', 'false', 'Enter', 't');
  await ui.shows('✗ provider command failed');
  expect(readSettings(sandbox.settingsFile)).toMatchObject({ provider: 'command', command: 'false' });
});

test('a provider that is not on the PATH is marked so', async () => {
  const { tmux, provider } = await createScene();
  rmSync(provider.program);
  const ui = await openUi(tmux);
  await ui.keys('s', goTo('provider'), 'Enter');
  await ui.shows(/claude +not installed/);
});

test('edits keep a linked file, its comments and line breaks in a value; a broken file is named and left alone', async () => {
  const { sandbox, tmux } = await createScene();
  const target = sandbox.write('dotfiles/titles.json', '{\n  // mine\n  "instructions": "Short.\\nNo verbs"\n}\n');
  mkdirSync(dirname(sandbox.settingsFile), { recursive: true });
  symlinkSync(target, sandbox.settingsFile);
  const ui = await openUi(tmux);
  await ui.keys('s', goTo('instructions'), 'Enter', '!', 'Enter');
  await expect.poll(() => readSettings(target).instructions).toBe('Short.\nNo verbs!');
  expect(lstatSync(sandbox.settingsFile).isSymbolicLink()).toBe(true);
  expect(readFileSync(target, 'utf8')).toContain('// mine');

  sandbox.write(target, '{ "draft": ');
  await ui.keys('g', 'Space');
  await ui.shows(/line 1 is not\s+valid\s+JSON/);
  await ui.keys('q');
  await ui.shows('Generation is off: cannot use');
  expect(readFileSync(target, 'utf8')).toBe('{ "draft": ');
});

test('export and import carry portable settings to a linked file on another machine, and an open TUI follows', async () => {
  const laptop = createSandbox();
  laptop.configure({ language: 'Dutch', showTitlesInSidebar: false, command: '/opt/titler' });
  const { sandbox, tmux, titledAgent } = await createScene();
  const target = sandbox.write('dotfiles/titles.json', '{}');
  mkdirSync(dirname(sandbox.settingsFile), { recursive: true });
  symlinkSync(target, sandbox.settingsFile);
  await titledAgent('Fix login loop');
  const ui = await openUi(tmux);
  await sandbox.cli(['config', 'import'], { input: (await laptop.cli(['config', 'export'])).stdout });
  await ui.selects('no activity yet');
  expect(readSettings(target)).toMatchObject({ language: 'Dutch', command: '' });
  expect(lstatSync(sandbox.settingsFile).isSymbolicLink()).toBe(true);
});
