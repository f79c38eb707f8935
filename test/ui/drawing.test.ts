import { readFileSync } from 'node:fs';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import type { Tab } from '../../src/protocol/types.ts';
import { createSandbox } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';
import { CONNECTING, openUi, standInWatcher, tabOf } from './scene.ts';

async function showing(tabs: Tab[], options?: Parameters<typeof openUi>[1], watcherOptions?: object) {
  const sandbox = createSandbox();
  const watcher = standInWatcher(sandbox, tabs, watcherOptions);
  const tmux = await Tmux.start(sandbox);
  return { sandbox, tmux, watcher, ui: await openUi(tmux, options) };
}

const many = (count: number) =>
  Array.from({ length: count }, (_, n) => tabOf(n, { workspace: `space${Math.floor(n / 100)}` }));

test('500 rows scroll under their heading, and a change rewrites only its own line', async () => {
  const { sandbox, tmux, watcher, ui } = await showing(many(500));
  const output = sandbox.write('output', '');
  await tmux.run('pipe-pane', '-t', ui.pane, `cat >${output}`);
  await ui.keys('j'.repeat(250));
  await ui.selects('Task 250 ');
  await ui.shows(/251\/500\n space2 ─/);
  await ui.keys('G', 'PPage', 'NPage', 'k');
  await ui.selects('Task 498 ');
  await ui.shows('Task 498 %498');

  const written = () => readFileSync(output, 'utf8');
  await expect.poll(written).toMatch(/%498.*\x1b\[K/);
  const before = written().length;
  watcher.push({
    changed: [tabOf(3, { workspace: 'space0', title: 'Unseen' }), tabOf(497, { workspace: 'space4', title: 'News' })],
  });
  await expect.poll(written).toMatch(/News.*\x1b\[K/);
  expect(
    written()
      .slice(before)
      .match(/\x1b\[K/g),
  ).toHaveLength(1);
  expect(written()).not.toMatch(/\x1b\[[0-3]?J/);
});

test('the selection stays with its agent as rows come and go, then passes to a neighbour', async () => {
  const { watcher, ui } = await showing([tabOf(5), tabOf(6), tabOf(7)]);
  await ui.keys('j');
  await ui.selects('Task 6');
  watcher.push({
    changed: [tabOf(1), tabOf(2), tabOf(6, { title: 'Moved', workspace: 'zoo' })],
    removed: [tabOf(5).tabId],
  });
  await ui.selects('Moved');
  watcher.push({ removed: [tabOf(6).tabId] });
  await ui.selects('Task 7');
});

test('in a list that scrolls, those in need stay at the top, also when it opens far down', async () => {
  const tabs = many(60)
    .with(30, tabOf(30, { unseen: true }))
    .with(40, tabOf(40, { state: 'waiting' }));
  const { ui } = await showing(tabs, { columns: 50, rows: 20 }, { here: tabOf(55).tabId });
  await ui.shows(/^ Agents.*\n Needs you ─+\n +◆ +work:40 Task 40.*\n +✓ +work:30 Task 30.*\n space0 ─/);
  await ui.selects('Task 55');
  await ui.wheel(-3);
  await ui.selects('Task 52');
  await ui.lacks('Task 55');
  await ui.keys('g', 'j');
  await ui.selects('Task 30');
});

test('a click finds its row where rows have two lines, and after scrolling', async () => {
  const { watcher, ui } = await showing([tabOf(1), tabOf(2, { project: 'docs' })], { columns: 28, args: '--sidebar' });
  const jumps = () => watcher.requests.flatMap(({ method, params }) => (method === 'tabs.focus' ? params?.tabId : []));
  await ui.click('work');
  await ui.click('docs');
  await ui.selects('Task 2');
  watcher.push({ changed: many(90) });
  await ui.shows('/90');
  await ui.wheel(60);
  await ui.selects('Task 62');
  await ui.click('Task 70');
  await expect.poll(jumps).toEqual([tabOf(2).tabId, tabOf(70).tabId]);
});

test('every key of one burst counts, also after Esc', async () => {
  const { ui } = await showing(many(9), { args: '--sidebar' });
  await ui.keys('-l', '/task 57\x7f\x1bjj\x1b[A?');
  await ui.shows('Move a page');
  await ui.keys('q');
  await ui.selects('Task 6');
});

test('keys typed before a slow watcher has answered wait for its list, but q quits at once', async () => {
  let answer!: () => void;
  const mayAnswer = new Promise<void>((resolve) => (answer = resolve));
  const { tmux, watcher, ui } = await showing(many(9), { ready: CONNECTING }, { mayAnswer });
  await ui.keys('j', 'j', 'Enter');
  const impatient = await openUi(tmux, { ready: CONNECTING });
  await impatient.keys('q');
  await impatient.shows(/^ended 0/m);

  answer();
  await ui.shows(/^ended 0/m);
  expect(watcher.requests).toContainEqual({ method: 'tabs.focus', params: { tabId: tabOf(2).tabId } });
});

test('two servers of one kind have a heading each', async () => {
  const inServer = (number: number, server: string) =>
    tabOf(number, { multiplexer: 'wezterm', workspace: 'default', server });
  const { ui } = await showing([inServer(1, '/run/gui-sock-41'), inServer(2, '/run/sock'), tabOf(3)]);
  await ui.shows(
    /default \(wezterm gui-sock-41\) ─.*\n.*Task 1[^]*default \(wezterm sock\) ─.*\n.*Task 2[^]*work \(tmux\)/,
  );
});

test('a search ranks the best match first, and Esc keeps it selected', async () => {
  const { ui } = await showing([
    tabOf(1, { title: 'Fix the car park tests' }),
    tabOf(2, { title: 'Cart totals', workspace: 'zoo', agent: 'codex' }),
    tabOf(3, { title: '商品検索を修正' }),
  ]);
  for (const [query, title] of [
    ['検索', '商品検索を修正'],
    ['fix tests', 'car park'],
    ['codex zoo', 'Cart totals'],
    ['cart', 'Cart totals'],
  ]) {
    await ui.keys('/', query);
    await ui.shows(`/ ${query}`);
    await ui.selects(title);
    await ui.keys('Escape');
    await ui.shows('/3');
    await ui.selects(title);
  }
});

test.each([110, 72, 40, 28])('wide characters keep the columns aligned at %i columns', async (columns) => {
  const titles = [
    'Plain',
    '商品検索の表記ゆれを修正する'.repeat(5),
    '🎉 Ship it 🚀',
    'Cafe\u0301 한국어',
    'x'.repeat(80),
  ];
  const tabs = titles.map((title, n) =>
    tabOf(n, { title, project: n % 2 ? '店舗' : 'shop', stateSince: Date.now() - 7_500_000 }),
  );
  const { ui } = await showing(tabs, { columns, rows: 11 });
  const rows = (await ui.screen()).split('\n').filter((line) => line.includes('○ ') && line.includes('2h'));
  expect(rows.map((row) => stringWidth(row.trimEnd()))).toEqual(titles.map(() => columns - 2));
});

test('an emoji whose width terminals dispute is drawn in its simple form, so it moves nothing after it', async () => {
  const { ui } = await showing([tabOf(1), tabOf(2, { title: 'Fix ❤️ 👩🏽‍💻 button' })], { columns: 40, rows: 7 });
  const rows = (await ui.screen()).split('\n').filter((line) => line.endsWith('now'));
  expect(rows[1]).toContain('Fix ❤ 👩 button');
  expect(rows.map((row) => stringWidth(row))).toEqual([38, 38]);
});

test('text from a title, a workspace, an error or a pane cannot restyle the screen', async () => {
  const styled = (word: string) => `\x1b[41m\x1b[2J\x1b]2;renamed\x07\x9b5m\u202e${word}\r\nend`;
  const tab = tabOf(1, {
    title: styled('Title'),
    workspace: styled('Space'),
    project: styled('P'),
    status: 'failed',
    error: styled('Cause'),
  });
  const { tmux, ui } = await showing(
    [tab],
    { env: 'NO_COLOR=1' },
    { preview: [[[styled('Pane'), { background: 1 }]]] },
  );
  await ui.shows(/Space end[^]*Title end[^]*│ Pane[^]*Cause end/);
  expect(await ui.styled()).not.toMatch(/\u202e|\x1b\[(\d+;)*(5|41)m/);
  expect(await tmux.format(ui.pane, '#T')).not.toBe('renamed');
});

test('NO_COLOR leaves no colour, and waiting agents still stand out', async () => {
  const tabs = [tabOf(1), tabOf(2, { state: 'waiting' })];
  const colour = /\x1b\[(\d+;)*[34][0-8][;m]/;
  const { tmux, ui } = await showing(tabs, {}, { here: tabs[0].tabId });
  expect(await ui.styled()).toMatch(colour);
  const screen = await (await openUi(tmux, { env: 'NO_COLOR=1' })).styled();
  expect(screen).not.toMatch(colour);
  expect(screen).toMatch(/\x1b\[(\d+;)*7m ◆ waiting/);
});

test('every screen follows a resize, down to a sliver and back', async () => {
  const { ui } = await showing(many(40), {}, { preview: [[['pane text', {}]]] });
  await ui.keys('G');
  await ui.shows(/^│ pane text/m);
  await ui.resize(160, 30);
  await ui.shows(/ │ pane text/);
  await ui.resize(40, 20);
  await ui.shows(/^ Agents[^│]*Task 39 +now\n claude · shop\n.*\n.*Help$/);
  for (const [key, heading] of [
    ['?', 'Help'],
    ['s', 'Settings'],
  ]) {
    await ui.keys(key);
    await ui.resize(7, 3);
    await ui.shows(new RegExp(`^ ${heading.slice(0, 4)}.*\n.*\n.*Esc`));
    await ui.keys('q');
    await ui.shows('40/40');
    await ui.resize(110, 30);
    await ui.selects(/claude +Task 39 +shop/);
  }
  await ui.shows(/^ Agents[^]*Help$/);
});

test('a watcher without the capability gets no title actions', async () => {
  const { watcher, ui } = await showing([tabOf(1)], {}, { capabilities: [] });
  expect(await ui.screen()).not.toMatch(/generate|Rename/i);
  await ui.keys('r', '?');
  await ui.shows('Move');
  expect(await ui.screen()).not.toMatch(/generate/i);
  expect(watcher.requests.filter(({ method }) => method.startsWith('aiText'))).toEqual([]);
});

test('a signal gives the shell its screen back', async () => {
  const { tmux, ui } = await showing([tabOf(1)], { env: `sh -c 'echo $$ >~/pid; exec "$@"' -` });
  process.kill(Number(readFileSync(`${tmux.sandbox.home}/pid`, 'utf8')), 'SIGTERM');
  await ui.shows(/^ended \d/m);
  expect(await tmux.format(ui.pane, '#{alternate_on} #{cursor_flag} #{wrap_flag}')).toBe('0 1 1');
});

test('titles that differ only by ticket still differ in a narrow list', async () => {
  const tabs = [410, 411].map((n) => tabOf(n, { title: `Fix checkout rounding error SHOP-${n}` }));
  const { ui } = await showing(tabs, { columns: 28, args: '--sidebar' });
  await ui.shows(/Fix che.*… SHOP-410[^]*Fix che.*… SHOP-411/);
});
