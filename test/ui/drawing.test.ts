import { readFileSync } from 'node:fs';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import type { Tab } from '../../src/protocol/types.ts';
import { createSandbox } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';
import { until } from '../helpers/wait.ts';
import { openUi, standInWatcher, tabOf } from './scene.ts';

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
  await expect.poll(written).toContain('%498');
  const before = written().length;
  watcher.push({
    changed: [tabOf(3, { workspace: 'space0', title: 'Unseen' }), tabOf(497, { workspace: 'space4', title: 'News' })],
  });
  await expect.poll(written).toContain('News');
  expect(
    written()
      .slice(before)
      .match(/\x1b\[\d+H/g),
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
  expect(rows.map((row) => stringWidth(row.trimEnd()))).toEqual(titles.map(() => columns - 1));
});

test('an emoji whose width terminals dispute moves nothing after it', async () => {
  const { tmux, ui } = await showing([tabOf(1), tabOf(2, { title: 'Fix ❤️ button' })], { columns: 40, rows: 7 });
  const probe = await tmux.newWindow('printf ❤️; read _');
  const heartWidth = await until('the heart', async () => Number(await tmux.format(probe, '#{cursor_x}')));
  expect(await ui.screen()).toContain(`Fix ❤️${' '.repeat(3 - heartWidth)}button${' '.repeat(18)}now`);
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
  const { tmux, ui } = await showing([tab], { env: 'NO_COLOR=1' }, { preview: styled('Pane') });
  await ui.shows(/Space end[^]*Title end[^]*│ Pane[^]*Cause end/);
  expect(await ui.styled()).not.toMatch(/\u202e|\x1b\[(\d+;)*(5|41)m/);
  expect(await tmux.format(ui.pane, '#T')).not.toBe('renamed');
});

test('NO_COLOR leaves no colour, and waiting agents still stand out', async () => {
  const tabs = [tabOf(1), tabOf(2, { state: 'waiting' })];
  const colour = /\x1b\[(\d+;)*[34][0-8][;m]/;
  const { tmux, ui } = await showing(tabs);
  expect(await ui.styled()).toMatch(colour);
  const screen = await (await openUi(tmux, { env: 'NO_COLOR=1' })).styled();
  expect(screen).not.toMatch(colour);
  expect(screen).toMatch(/\x1b\[(\d+;)*7m ◆ waiting/);
});

test('every screen follows a resize, down to a sliver and back', async () => {
  const { ui } = await showing(many(40), {}, { preview: 'pane text' });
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
    await ui.resize(6, 3);
    await ui.shows(new RegExp(`^ ${heading.slice(0, 4)}.*\n.*\n.*Esc`));
    await ui.keys('q');
    await ui.shows('40/40');
    await ui.resize(110, 30);
    await ui.selects(/claude +Task 39 +shop/);
  }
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
