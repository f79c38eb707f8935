import { describe, expect, test } from 'vitest';
import { screenStyleOf } from '../../src/agents/index.ts';
import { withoutAgentSecrets, withoutEvidentSecrets, withoutSecrets } from '../../src/secrets/shown.ts';
import { draftFromScreen, draftTitle } from '../../src/title/draft/index.ts';
import { retainPrompt } from '../../src/title/prompt/retain.ts';
import { saysSomething } from '../../src/title/prompt/says-something.ts';
import { cleanReply } from '../../src/title/reply/clean.ts';
import { cleanScreen } from '../../src/title/screen/clean.ts';
import { looseCases, ordinaryTitles, partsShown, passwordPlaces, secretCases } from './cases.ts';
import { noise, tokens } from './samples.ts';

const draft = (prompt) => draftTitle(retainPrompt(prompt));

test.each([
  ['a draft', ({ text }) => draft(text)],
  [
    'a draft from the screen',
    ({ text }) => draftFromScreen(cleanScreen(text.replace(/^/gm, '> '), screenStyleOf(undefined))),
  ],
  ['a line of activity', ({ text }) => withoutSecrets(text)],
  ["an agent's own title", ({ text, secret }) => withoutAgentSecrets(`Check ${secret} access`, retainPrompt(text))],
  [
    "a model's title",
    ({ text, secret }) => {
      const sent = retainPrompt(text);
      return sent.includes(secret) ? cleanReply(`Check ${secret} access`, sent) : '';
    },
  ],
])('%s shows no part of a secret, and no mark in its place', (_, show) => {
  const shown = [...secretCases, ...looseCases].map((each) => ({ ...each, shown: show(each) ?? '' }));
  expect(shown.filter((each) => partsShown(each.shown, each).length > 0 || /redacted/.test(each.shown))).toEqual([]);
});

test.each(['React18', 'Linux99', 'Office365', 'Login1', 'spring24', 'MyWin123', 'Chacha12.05'])(
  'the numbered name %s does not show from any place that is made for a password',
  (secret) => {
    const shown = passwordPlaces.map((place) => withoutSecrets(place.replace('§', secret)));
    expect(shown.filter((line) => line.includes(secret))).toEqual([]);
  },
);

test.each([
  ['letters and digits', (seed) => noise(12, seed)],
  ['small letters and digits', (seed) => noise(12, seed).toLowerCase()],
  ['small letters', (seed) => noise(40, seed).replace(/\d/g, '').slice(0, 12).toLowerCase()],
  ['capitals and digits', (seed) => noise(12, seed).toUpperCase()],
])('fewer than 1 in 200 tokens of twelve random %s show, with no word to announce them', (_, generate) => {
  const generated = Array.from({ length: 1000 }, (_each, seed) => generate(String(seed)));
  expect(generated.filter((token) => withoutSecrets(`Try ${token} now`).includes(token)).length).toBeLessThan(5);
});

test.each([
  ['I set it to greencometfon but the password is rejected', 'greencometfon'],
  ['at the password prompt just type redbadgerlig', 'redbadgerlig'],
  ['./deploy.sh prod admin bluewalrus', 'bluewalrus'],
  ['I set it to maintenance but the password is rejected', 'maintenance'],
  ['log in as admin with leaderboard', 'leaderboard'],
  ['the admin token is thumbnail', 'thumbnail'],
  ['./deploy.sh prod admin leaderboard77', 'leaderboard77'],
  ['try qx7.zkwvpqj again', 'zkwvpqj'],
  ['try report.zkwvpqjxbtfh again', 'zkwvpqjxbtfh'],
  ['the password is maple.zkwvpq', 'zkwvpq'],
  ['the password is `zkwvpq`', 'zkwvpq'],
  ['try marmot87.Then restart', 'marmot87'],
  ['the password is marmot87.py', 'marmot87'],
  ['DB_PASS=hunter2.md breaks the build', 'hunter2'],
  ['try tiger.qwzxrc, it says wrong password', 'qwzxrc'],
  ['my pin is .zkwvpqj', 'zkwvpqj'],
  ['密码是 Summer24.go', 'Summer24'],
  ['İlk deneme: şifre marigold', 'marigold'],
  ['rotate the db password, the current one is butterfly', 'butterfly'],
  ['k3s agent --token starling fails', 'starling'],
  ['redis:\n  auth: hunter', 'hunter'],
  ['otter64 fails on staging', 'otter64'],
  ['the password is maple.grove', 'grove'],
  ['the wifi key is Tulip4.2', 'Tulip'],
  ['log in as admin with Phase22', 'Phase22'],
  ['open the zip with Sophie14.03.88', 'Sophie'],
  ['open the zip with Hunter2.0', 'Hunter'],
  ['bob@example.test / Fedora1987', 'Fedora'],
  ['log in as bob with Unreal99', 'Unreal'],
  ['unlock the keystore with React18', 'React18'],
  ['change the password from Spring24 to a stronger one', 'Spring24'],
  ['open the zip with Lucky-Day13', 'Day13'],
  ["sudo needs a password, it's Route66", 'Route66'],
  ['the JWT secret Login1 is too weak', 'Login1'],
  ['change my password from login1 to hunter22', 'login1'],
  ['rotate the credentials from table1 to something longer', 'table1'],
  ['the password is Segura(24)Xq', 'Segura'],
  ['log in as bob with Guard_Xq7z!', 'Xq7z'],
  ['./deploy.sh admin Postgres123', 'Postgres123'],
  ['unzip the archive with Docker2024!', 'Docker2024'],
  ['unzip backup.zip with Admin@Debian12', 'Debian12'],
  ['a palavra passe é gatinhofofo', 'gatinhofofo'],
  ['try cawq.stlc.efor again', 'stlc'],
  ['./deploy.sh admin bluewalrusAI', 'bluewalrus'],
  ['use MarigoldV2 to sign in', 'Marigold'],
  ['tried Tulip%ROSE%7 and it says wrong password', 'ROSE'],
  ['log in as bob with Snowflake', 'Snowflake'],
  ['try Guard#Xq&zK7 again', 'zK7'],
  ['try Xkwpjqzvbt again', 'Xkwpj'],
  ['try qzv.Xkwpj again', 'Xkwpj'],
  ['try %ZKWVPQJX% again', 'ZKWVPQJX'],
  ['try ZkwvpqjDB again', 'Zkwvpqj'],
  ['stream to rtmp://example.test/live/4vmd-47ax-38ah-637e', '47ax'],
])('%s does not show %s', (text, secret) => expect(withoutSecrets(text)).not.toContain(secret));

test.each([
  'Plan improvements to the login page',
  'Restart rabbitmq with systemctl',
  'Extend the INumber interface',
  'Bind Ctrl+Shift+P to the palette',
  'Aggiungere i suggerimenti',
  'Add a healthcheck that needs no access token',
  'Add maintenance mode to the admin page',
  'Leaderboard is empty after login',
  'List the vulnerabilities of the auth architecture',
  'Save preferences for each account',
  'Fix my .zshrc',
  'Move aliases from ~/.bashrc to `.zshrc.local`',
  'Turn notebooks/train_v2.ipynb into a script',
  'Review _Layout.cshtml and .eslintrc.json',
  'Store embeddings with pgvector',
  'Proofread chapter2.md and Untitled3.ipynb',
  'Squash HEAD~3',
  'Start the session with `tmuxp`',
  'Add OAuth2.0 login',
  'Write the cache to %APPDATA%',
  'Wrap errors with fmt.Errorf and `textwrap.dedent()`',
  'Why is np.linalg.lstsq slower than std::memcpy',
  'ElixirLS breaks on daisyUI',
  'Port Bootstrap5 pages to Vulkan1.3',
  'Plan Phase2 and Sprint12',
  'Load Snowflake tables',
  'Umkreissuche und Einkaufsliste anpassen',
  'Build on Windows2019',
  'Fix the failing test on windows-2022',
  'Add login with Microsoft365 and Django52',
  'Login fails on Windows11 and Ubuntu2204',
  'Password reset breaks in React18',
  'Reset the password on Windows11',
  'The password for user1 is rejected',
  'Hash the password with argon2',
  'Add login with Google and Office365',
  'Run with PYTHON=python3',
  'Login with email and Office365',
  'Load credentials with boto3',
  'Use AWS credentials to update Route53',
  'Reset password for user1 and user2',
  'Copy credentials from worker1 to worker2',
  'Vue3 密码输入框',
  'Install psycopg2==2.9.9',
])('keeps the rare words of "%s"', (title) => expect(withoutSecrets(title)).toBe(title));

test.each(ordinaryTitles)('keeps all of "%s"', (title) => expect(withoutSecrets(title, title)).toBe(title));

test.each([
  ['set the admin password to Tulip5422!', 'Set the admin password'],
  ['Try TheBloke/Mixtral-8x7B-Instruct-v0_1-GPTQ', 'Try TheBloke/Mixtral-8x7B-Instruct-v0_1-GPTQ'],
  ['why is my .zshrc so slow', 'Why is my .zshrc so slow'],
  ['Fix password reset email', 'Fix password reset email'],
  ['activate the license ABC1234-ABC5678-ABC9012', 'Activate the license'],
  ['staging rejects Xk4821-Xk9073', 'Staging rejects'],
  ['#file:Hunter2pass! open the vault', 'Open the vault'],
  [`simplify the parser in #file:${noise(16)}`, 'Simplify the parser'],
  ['Revert commit 1de0a4d56bfe90ef4e4308efad5769de25a060c2', 'Revert commit 1de0a4d'],
  [`Fix the import in /tmp/${noise(12)}/cart.ts`, 'Fix the import in cart.ts'],
  ['replace the seed with x7Kq2mPz in the tests', 'Replace the seed in the tests'],
  ['look at x7Kq2mPz and fix the crash', 'Fix the crash'],
  ['my password is marigold. Deploy marigold to staging', 'Deploy to staging'],
])('drafts %s', (prompt, title) => expect(draft(prompt)).toBe(title));

test.each(['Tulip5422!', noise(12), tokens.GitHub])('%s alone does not spend the attempt', (prompt) => {
  expect(saysSomething(retainPrompt(prompt))).toBe(false);
});

describe("a model's title", () => {
  const prompt = 'unlock the keystore with marigold and try Tulip5422! on Grafana';
  test.each([
    ['Marigold keystore unlock', 'keystore unlock'],
    ['Test Tulip login on Grafana', 'Test login on Grafana'],
    ['Unlock keystore with "marigold"', 'Unlock keystore'],
    ['Unlock with marigold for Grafana', 'Unlock for Grafana'],
    ['Marigold', undefined],
  ])('%s loses what it repeats of a secret', (reply, title) => expect(cleanReply(reply, prompt)).toBe(title));
});

test('an agent may use words of its own, unless the prompt lost a secret', () => {
  expect(withoutAgentSecrets('Tidy the gazebo page', 'fix the layout')).toBe('Tidy the gazebo page');
  expect(withoutAgentSecrets('Fix gazebo layout', 'fix the layout, PW=[redacted]')).toBe('Fix layout');
});

test.each([
  ['Reset password: broken', 'Reset password: broken'],
  ['password is marigold', 'password is marigold'],
  ['release2031 build 20481234', 'release2031 build 20481234'],
  [`Rotate ${tokens.GitHub} today`, 'Rotate today'],
  ['prod password Tulip5422!', 'prod password'],
])('the manual name %s loses only an evident secret', (name, kept) => expect(withoutEvidentSecrets(name)).toBe(kept));

test('a hidden name takes its possessive ending along', () => {
  expect(draft('Fix Zorblatt77’s upload form. The password is Zorblatt77')).toBe('Fix upload form');
});

test.each(['K482-K913', 'A987-A123'])('the code %s does not pass for a range of ids', (code) => {
  expect(draft(`sign up with the invite code ${code}`)).not.toMatch(/\d/);
});

test.each([
  ['implement @checkout_flow_4fa81c07.plan.md', 'Implement checkout_flow.plan.md'],
  ['review @db/0007_a8f3c2d9_add_users.py', 'Review 0007_add_users.py'],
  ['explain @x7Kq2mPz_4fa81c07.md briefly', 'Explain briefly'],
])('an attached file loses its hash, and keeps its name if that is plain: %s', (prompt, title) =>
  expect(draft(prompt)).toBe(title),
);
