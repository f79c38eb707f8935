import { expect, test } from 'vitest';
import { rowsOf } from '../../src/ui/list/rows.ts';
import { tabOf } from './scene.ts';

const wezterm = (pane: number, title: string) => tabOf(pane, { multiplexer: 'wezterm', pane: String(pane), title });
const tabs = [
  wezterm(7, 'Cart totals'),
  wezterm(41, 'Login loop'),
  wezterm(412, 'Dark mode'),
  wezterm(2, 'Fix PAY-41'),
  tabOf(41, { title: 'Slow build' }),
];

test.each([
  ['7', ['Cart totals']],
  ['412', ['Dark mode']],
  ['%41', ['Slow build']],
  ['41', ['Fix PAY-41', 'Login loop']],
])('the search %j finds a pane by its id, after any title with that number', (query, titles) => {
  expect(rowsOf(tabs, true, query).map(({ text }) => text)).toEqual(titles);
});
