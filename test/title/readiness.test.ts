import { expect, test } from 'vitest';
import { screenStyleOf } from '../../src/agents/index.ts';
import { cleanScreen } from '../../src/title/screen/clean.ts';
import { OutputWatch } from '../../src/title/screen/readiness.ts';

const style = screenStyleOf(undefined);

/** Prints each piece in turn and lets it stand for a while. Returns the index of the one that made it ready. */
function readyAt(pieces: string[], { looks = 12, hasWorked = false } = {}) {
  const watch = new OutputWatch(style);
  let raw = '';
  return pieces.findIndex((piece) => {
    raw += piece;
    const look = { screen: cleanScreen(raw, style), lastRow: raw.trimEnd().split('\n').at(-1)!, hasWorked };
    return Array.from({ length: looks }, () => watch.isReady(look)).includes(true);
  });
}

const BANNER = 'The chat program of your dreams\nSigned in with the team plan\n';
const WORK = 'Reading the orders controller\nAdding a page size to the query\n';

test("aider's first run is titled only once a message has been answered", () => {
  const pieces = [
    "No git repo found, create one to track aider's changes (recommended)? (Y)es/(N)o [Yes]: ",
    'y\nAdded .aider* to .gitignore\nGit repository created in /home/user/project\nUpdate git name with: git config\n',
    'Aider v0.86.2\nModel: openai/mock with whole edit format\nhttps://aider.chat/HISTORY.html#release-notes\n',
    "Would you like to see what's new in this version? (Y)es/(N)o [Yes]: n\n> ",
    'Backfill the orders table in the admin',
    '\nI will look into that now.\n> ',
  ];
  expect(readyAt(pieces)).toBe(5);
});

test('without marks, the first output that stands still is the banner', () => {
  expect(readyAt([BANNER, 'typing a long first line of a task', `\n${WORK}`])).toBe(2);
});

test('a start-up in several steps that ends at a prompt is all banner', () => {
  expect(readyAt([BANNER, `${WORK}> `, 'Paginate the ord'])).toBe(-1);
});

test('a greeting and its answer are not enough', () => {
  expect(readyAt([BANNER, '> hello\nHello! What shall we work on today?\n', `> Backfill the orders\n${WORK}`])).toBe(2);
});

test('output that never stands still is not waited out', () => {
  const lines = Array.from({ length: 60 }, (_, index) => `Migrating the orders of customer ${index}\n`);
  expect(readyAt(lines, { looks: 1 })).toBeGreaterThan(30);
});

test('after a turn, nothing counts as a banner', () => {
  expect(readyAt([WORK])).toBe(-1);
  expect(readyAt([WORK], { hasWorked: true })).toBe(0);
});
