import { readFileSync } from 'node:fs';
import stripAnsi from 'strip-ansi';
import { expect, test } from 'vitest';
import { withInstructions } from '../../src/text/instructions.ts';
import { retainPrompt } from '../../src/title/prompt/retain.ts';
import { excerptsOf, excerptsShown } from '../../src/title/screen/typed-prompts.ts';

const recorded = stripAnsi(readFileSync(new URL('../fixtures/screens/codex-permission.txt', import.meta.url), 'utf8'));
const shows = (screen: string, prompt: string) =>
  excerptsShown(screen, '›', excerptsOf(retainPrompt(prompt))).length > 0;
const log = Array.from({ length: 400 }, (_, line) => `log line ${line} of the build`);
const indented = (lines: string[]) => lines.map((line) => `  ${line}`).join('\n');

test.each([
  ['on a recorded screen', recorded, 'Delegate the search'],
  ['wrapped, with its Markdown rendered', '› Fix the\n  login loop\n\n• Working', 'Fix the **login** loop'],
  ['wrapped between CJK characters', '› ログイン画面の\n  不具合を直して\n• Working', 'ログイン画面の不具合を直して'],
  ['with an image', '› [Image #1] what is wrong here\n• Working', '[Image #1]  what is wrong here'],
  ['beside a side panel', '› Fix the login      │› what is this\n  loop               │\n• Done', 'Fix the login loop'],
  ['with a secret', '› Log in with password=hunter2hunter2\n• Working', 'Log in with password=hunter2hunter2'],
  ['by its end, once its start has scrolled away', `${indented(log.slice(-20))}\n\n• Working`, log.join('\n')],
  ['by its start, while the rest is not drawn', `› ${indented(log.slice(0, 5))}`, log.join('\n')],
  ["before a profile's instructions", `› ${indented(withInstructions('Fix it', 'Be brief').split('\n'))}`, 'Fix it'],
])('a prompt is found %s', (_, screen, prompt) => {
  expect(shows(screen, prompt)).toBe(true);
});

test.each([
  ['in a reply', recorded, 'Fix login redirect'],
  ['inside other words', '› Do anything\n• Working', 'hi'],
  ['as the start of a longer one', '› Fix the tests in billing\n• Working', 'Fix the tests'],
  ['in the middle of scrolled output', `${indented(log.slice(0, 20))}\n• Done`, log.slice(3, 9).join('\n')],
  ['without a letter', '› \n• Working', '???'],
])('a prompt is not found %s', (_, screen, prompt) => {
  expect(shows(screen, prompt)).toBe(false);
});
