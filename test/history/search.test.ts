import { expect, test } from 'vitest';
import { bestMatches, searchTextOf } from '../../src/watcher/history/search.ts';

/** The titles that match, of these newest first. A title may be followed by `@` and its project. */
async function found(query: string, ...titles: string[]) {
  const items = titles.map((given, index) => {
    const [title = '', project = null] = given.split('@');
    const entry = { id: given, title, agent: 'claude', project, branch: null, lastActiveAt: -index, tabId: null };
    return { entry, text: searchTextOf(entry) };
  });
  return (await bestMatches(query, items)).map(({ entry }) => entry.id);
}

test('the closer a title is to the words, the earlier it comes, and then the newer', async () => {
  const best = [
    'Fix login',
    'Quickly fix login',
    'Fix login loop',
    'Login fix',
    'Fix logins',
    'Prefix login',
    'Fix@login',
  ];
  const byAge = [6, 5, 4, 3, 1, 2, 0].map((index) => best[index]!);
  expect(await found(' FIX  login', ...byAge, 'Fix the logo inset')).toEqual(best);
  expect(await found('shop-12', 'Solve SHOP-123', 'Solve SHOP-12')).toEqual(['Solve SHOP-12', 'Solve SHOP-123']);
});

test.each([
  ['c++ (old', 'Port the C++ (old) parser'],
  ['cafe', 'Café menu'],
  ['ログイン', 'ログイン画面を修正'],
  ['lgin redir', 'Mend login redirect'],
  ['bjorn', 'Ask Bjørn'],
])('"%s" finds "%s" alone', async (query, title) => {
  expect(await found(query, 'Shrink avatar uploads', title)).toEqual([title]);
});

test('a query is text, and matches no missing field', async () => {
  for (const query of ['.*', '[', '\\', 'null']) expect(await found(query, 'Shrink avatar')).toEqual([]);
});

test('a query that is far longer than any title is refused with the limit', async () => {
  await expect(found('x'.repeat(201), 'Shrink avatar')).rejects.toThrow('at most 200 characters');
});
