import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { screenStyleOf } from '../../src/agents/index.ts';
import { draftFromScreen } from '../../src/title/draft/index.ts';
import { cleanScreen as clean, hasSubstance } from '../../src/title/screen/clean.ts';
import { leaks, tokens } from '../secrets/samples.ts';

const cleanScreen = (raw: string, agent?: string) => clean(raw, screenStyleOf(agent));
const folder = new URL('../fixtures/screens/', import.meta.url);
const recorded = (name) => cleanScreen(readFileSync(new URL(name, folder), 'utf8'));
const RULE = '─'.repeat(60);

describe('recorded screens', () => {
  const names = readdirSync(folder);

  test.each(names)('%s loses its interface', (name) => {
    expect(recorded(name)).not.toMatch(
      /[^\P{Cc}\n]|[\u2500-\u259f\u2800-\u28ff]|for shortcuts|Type your message|Ask Codex|Worked for|to cancel|ctrl\+p|no sandbox|128k|1\. Yes/u,
    );
    expect(recorded(name)).toMatch(/Fix login redirect|Mock answer/);
  });

  test.each(names.filter((name) => name.includes('two-prompts')))(
    '%s keeps the conversation and gives a draft',
    (name) => {
      expect(recorded(name)).toMatch(/login (?:page redirects|redirect bug)[^]*Now add a/);
      expect(draftFromScreen(recorded(name))).toMatch(
        /^(?:Login page redirects in a loop|Fix the login redirect bug)$/,
      );
    },
  );
});

test('drops repeated lines and spinners', () => {
  expect(cleanScreen('retry\nretry\n\n⠋ Thinking\nretry\ndone\nretry')).toBe('retry\ndone\nretry');
});

test('drops what is half typed in the input box', () => {
  expect(cleanScreen(`❯ Add search\n\n● Added\n${RULE}\n❯ and als\n  o this\n${RULE}\n  main · 3%`)).toBe(
    '> Add search\nAdded',
  );
});

test('hides a secret that wraps inside a box', () => {
  const rows = `the key ${tokens.Anthropic}`.match(/.{1,50}/g).map((row) => `\x1b[2m│\x1b[m ${row.padEnd(50)} │`);
  expect(leaks(cleanScreen(rows.join('\n')), tokens.Anthropic)).toEqual([]);
});

describe('shell history', () => {
  test.each([
    '$ aider',
    'bash-5.2$ aider --model x',
    'me@box:~/shop$ cd api && KEY=1 ~/.local/bin/aider',
    'box% aider',
    'me@box ~/shop (main)> aider',
    '➜  shop git:(main) ✗ aider',
    '❯ uvx aider',
    '$ nice -n 5 uvx --python 3.12 aider-chat',
    '(venv) [me@box shop]$ python -m aider',
  ])('ends at %j', (launch) =>
    expect(cleanScreen(`$ cat diary\nprivate\n${launch}\nworking`, 'aider')).toBe('working'),
  );

  test('ends at the banner when an alias launched the agent', () => {
    expect(cleanScreen('private\n$ ai\nAider v0.86.2\nworking', 'aider')).toBe('Aider v0.86.2\nworking');
  });

  test('a mention of the agent is no launch', () => {
    const screen = 'first\n$ which aider\n> aider is slow\n❯ aider keeps losing my edits';
    expect(cleanScreen(screen, 'aider')).toMatch(/^first\n/);
  });
});

const banner =
  'Aider v0.86.2\nMain model: m with diff edit format\nGit repo: .git with 9 files\nRepo-map: using 1024 tokens';

test.each([
  [false, 'nothing', ''],
  [false, 'a late banner', banner],
  [false, 'a half-typed request', '> add pagination to the ord'],
  [false, 'a greeting and its answer', '> hello\nHello! What shall we work on today?'],
  [false, "the agent's own command", '> /add cart.py\nAdded cart.py to the chat'],
  [true, 'a request and its answer', '> add pagination\nSure'],
  [true, 'output alone', 'Rewriting the invoice exporter\nEditing export.py'],
])('hasSubstance is %s for %s', (expected, _, screen) => expect(hasSubstance(cleanScreen(screen))).toBe(expected));

test.each([
  [
    'aider',
    `${banner}\n${RULE}\n> /add cart.py\n\nAdded cart.py to the chat\n${RULE}\ncart.py\n> please round totals to whole cents\n\nDone.\n${RULE}\ncart.py\n> `,
    'Round totals to whole cents',
  ],
  [
    'goose',
    'starting session | provider: x\nContext: ●○○○ 5%\n( O)> can you upgrade the Postgres driver?\nOn it.\n( O)> ',
    'Upgrade the Postgres driver',
  ],
  [
    'the newest request',
    '> add search to the docs\nDone\n> migrate billing to Stripe\nDone\n> now test it\nDone',
    'Migrate billing to Stripe',
  ],
  ['a shell', '$ ls\na b\n$ terraform plan -out=x ./infra/staging/\nNo changes\n$ clear\n$', 'terraform plan staging'],
  [
    'a shell error',
    '$ npm test\n\n> shop@1.0.0 test\n> vitest run\n\nRangeError: Invalid time value\n> 12 | format(date)\n$',
    'RangeError: Invalid time value',
  ],
  [
    'output that holds no error',
    '$ gcc --version\ngcc 12.2.0\nThis is free software.\nThere is NO warranty.\n$',
    'gcc',
  ],
  ['a success', '$ mypy .\nSuccess: no issues found in 12 source files\n$', 'mypy .'],
  ['a crash', '$ ./server\nSegmentation fault (core dumped)\n$', 'Segmentation fault'],
  ['an error that a later command shows', '$ make docs\nDone\n$ cat old.log\nTypeError: x is null\n$', 'make docs'],
  ['a banner', banner, undefined],
])('draftFromScreen reads %s', (_, screen, title) => expect(draftFromScreen(cleanScreen(screen))).toBe(title));

test('a menu at start-up is no task, while one after a reply keeps the reply', () => {
  const menu = 'Do you trust this folder and all of its files?\n❯ 1. Trust it\n  2. Leave';
  expect(cleanScreen(menu)).toBe('');
  expect(cleanScreen(`● The export drops its last row\n${menu}`)).toContain('The export drops its last row');
});

describe.each(['$', 'me@box:~/shop$', 'me@box shop %', 'root@box:/srv#', '➜  shop git:(main) ✗'])(
  'after %s',
  (prompt) => {
    test.each([
      ['df -h', 'Filesystem  Size  Used Avail Use% Mounted on\n/dev/sda1  50G  20G  28G  42% /', 'df'],
      ['docker stats', 'NAME   CPU %   MEM USAGE / LIMIT   MEM %   NET I/O', 'docker stats'],
      ['npx jest --coverage', 'File | % Stmts | % Branch | % Funcs | Uncovered Line #s', 'npx jest'],
      ['head setup.sh', '# Install the tools\nset -e # stop on errors', 'head setup.sh'],
      ['terraform plan', '  # aws_instance.web will be created', 'terraform plan'],
      ['brew install jq', '################ 100.0%\n==> Pouring jq', 'brew install jq'],
    ])('the output of %j is taken for no command or error', (command, output, title) =>
      expect(draftFromScreen(cleanScreen(`${prompt} ${command}\n${output}\n${prompt}`))).toBe(title),
    );
  },
);

test.each(['box%', 'bash-5.2#', '/srv #'])('%s is a prompt where the screen has no surer one', (prompt) =>
  expect(draftFromScreen(cleanScreen(`${prompt} make release\nDone\n${prompt}`))).toBe('make release'),
);
