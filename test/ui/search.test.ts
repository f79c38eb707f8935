import { expect, test } from 'vitest';
import { rowsOf, search } from '../../src/ui/list/rows.ts';
import { tabOf } from './scene.ts';

const wezterm = (pane: number, title: string) =>
  tabOf(pane, { multiplexer: 'wezterm', pane: String(pane), window: 1, title });
const tabs = [
  wezterm(7, 'Cart totals'),
  wezterm(41, 'Login loop'),
  wezterm(412, 'Dark mode'),
  wezterm(2, 'Fix PAY-41'),
  tabOf(41, { title: 'Slow build', window: 9, branch: 'perf/webpack' }),
];

test.each([
  ['7', ['Cart totals']],
  ['412', ['Dark mode']],
  ['%41', ['Slow build']],
  ['9', ['Slow build']],
  ['work:9', ['Slow build']],
  ['webpack', ['Slow build']],
  ['41', ['Fix PAY-41', 'Login loop']],
])(
  'the search %j finds a pane by its window, branch or id, the last after any title with that number',
  (query, titles) => {
    expect(search(rowsOf(tabs, true), query).map(({ text }) => text)).toEqual(titles);
  },
);
