import { describe, expect, test } from 'vitest';
import { redact } from '../../src/secrets/redact.ts';
import { lookAlikes, secretCases } from './cases.ts';
import { hex, leaks, noise, privateKey, tokens } from './samples.ts';

test.each(Object.entries(tokens))('hides a token of %s', (_, token) => {
  expect(redact(`use ${token}, please`)).toBe('use [redacted], please');
  expect(redact(`密钥是${token}。`)).toBe('密钥是[redacted]。');
});

test.each([
  ['postgres://app:«s3cr3t»@db:5432/shop'],
  ['redis://:«p@ss:word»@cache'],
  ['export API_KEY=«abc»'],
  ['KEY=«value»'],
  ['DB_PASSWORD="«two words»" npm start'],
  ['PGPASSWORD=«hunter» psql'],
  ['SECRET_KEY_BASE=«0123456789abcdef0123456789abcdef»'],
  ['DB_PASS=«Tr0ub(dor&3»'],
  ['AUTH_TOKEN=«3f2b8c1e-7a4d-4e0b-9c55-0d6f1a2b3c4d»'],
  ['{"apiKey": "«abcd1234»", "port": 80}'],
  ['{\\"password\\":\\"«abcd1234»\\"}'],
  ["client_secret: '«open sesame»'"],
  ['password: "«correct horse\n  battery»"'],
  ['DB_PASS=«{x9!a»'],
  ['密码：«12345678»'],
  ['password: «hunter»\nuser: bob'],
  ['aws_secret_access_key = «wJalr/K7MDENG+bPxRfi»'],
  ['deploy --token «abc123xyz» --force'],
  ['deploy --password=«abc»'],
  ['GET /feed?access_token=«abc123»&page=2'],
  ['Authorization: Bearer «abc123.def456»'],
  ['Authorization: Basic «dXNlcjpwYXNz»'],
  ['x-api-key: «abc123def»'],
  ['curl -u bob:«hunter2» example.com'],
  ['mysql -u root -p«hunter2» shop'],
  ['const apiKey: string = "«abcd1234»"'],
  ["define('DB_PASSWORD', '«abcd1234»');"],
  ['<password>«hunter»</password>'],
  ['- name: DB_PASSWORD\n  value: «hunter2»'],
  ['**Password:** «hunter2»'],
  ['contraseña: «hunter»'],
  ['my api key is «0123456789abcdef0123456789abcdef»'],
  ['mapsKey: "«0123456789abcdef0123»"'],
  ['https://«0123456789abcdef0123456789abcdef»@example.com/shop.git'],
  ["CREATE USER bob IDENTIFIED BY '«hunter»'"],
  ['docker login -u bob -p «hunter»'],
  ['try «acme_aB3dE5gH7jK9mN1pQ2sT4vW6» instead'],
  ['the password is «hunter2».'],
  ['the password is «Spring24»'],
  ['password: «Office365»'],
  ['password: «login1»'],
  ['set the password to «my-app-2»'],
  ['la contraseña es «secret_1»'],
  ['cambia la contraseña en db1 a «marigold»'],
  ['log in as bob with «React18»'],
  ['log in as bob with «login1»'],
  ['«Login1» is my password'],
  ['| user | password |\n|---|---|\n| bob | «Linux99» |'],
  ['set the admin password to «Docker2024»'],
  ['la contraseña es «Blender2024»'],
  ['tried «Python2024» and it says wrong password'],
  ['das Passwort ist «Benutzer1»'],
  ['la contraseña es «Cambiame123»'],
  ['my token is: «abcd1234efgh»'],
  ['API key: «3f2b8c1e-7a4d-4e0b-9c55-0d6f1a2b3c4d»'],
  ['use the API key «3f2b8c1e-7a4d-4e0b-9c55-0d6f1a2b3c4d» here'],
  ['log in with password «Winter2031!» and look'],
  ['ENV DB_PASSWORD «hunter2x»'],
  ['password = «OpenSesame»'],
  ['password: «OpenSesame» # staging'],
  ['DB_PASSWORD=«Grüße2031!x»'],
  ['PASSWORD=«пароль123»'],
  ['账号root 密码«Root@456» 登录'],
  ['密码为«abc123456»'],
  ['const apiKey =\n  "«abcdef0123456789»";'],
  ['AWS_SECRET_ACCESS_KEY=«/aB3dE5gH7/jK9mN1pQ2sT4vW6xY8zA0bC1dE2fG»'],
  ['https://hooks.slack.com/services/«T01/B02/abcdef»'],
  [`try «${noise(40)}» instead`],
  [`use «${hex(32, 'a')}» for the weather`],
  [`ALGOLIA_ADMIN=«${hex(32, 'a')}»`],
  [`PUSHOVER=«${noise(30).toLowerCase()}»`],
  [`deploy with «tk_${noise(40).replace(/[^a-z]/g, '')}»`],
  [`deploy with «xk_${hex(16, 'a')}»`],
  [`deploy with «ab_${noise(7)}-${noise(7, 'b')}»`],
  [`GET https://api.example.test/v6/«${hex(24, 'a')}»/latest`],
  ['SUDOPW=«marigold»'],
  ['rootpw «marigold»'],
  ['NEXUS_PSW=«marigold»'],
  ['ssh-keygen -N «marigold» -f id'],
  ["smbclient -U 'bob%«marigold»' //nas/a"],
  ['tried «marmot64» and it says wrong password'],
  ['the zip is locked with «bluewalrushsy»'],
])('hides the secret in %s', (marked) => {
  const hidden = marked.replace(/«.*»/s, '[redacted]');
  expect(redact(marked.replace(/[«»]/g, ''))).toBe(hidden);
  expect(redact(hidden)).toBe(hidden);
});

test('a host that could be the password does not end the search for it', () => {
  expect(redact('ändere das Passwort auf server1 zu marigold')).not.toContain('marigold');
});

test.each([
  'revert 9fceb02d0ae598e95dc970b74767f19372d61af8',
  'order 3f2b8c1e-7a4d-4e0b-9c55-0d6f1a2b3c4d',
  '/home/me/src/components/UserProfile2/AvatarUploadDialog.tsx',
  'packages/web/src/components/UserProfile2/AvatarUploadDialog',
  'AbstractSingletonProxyFactoryBean2TestConfiguration',
  'http://localhost:3000/users/@me and git@github.com:acme/shop.git',
  'risk-assessment-dashboard-for-managers with sk-learn-compatible-estimators',
  'PWD=/home/me/shop SSH_KEY=~/.ssh/id_ed25519 TOKEN_FILE=token.txt',
  'API_KEY=$OPENAI_API_KEY or API_KEY=<your key>',
  'max_tokens=4096, primary_key=True, <li key={id}>',
  'const token = getToken(); password: string;',
  'Fix token: expired sessions stay open',
  'the password is wrong, add bearer authentication',
  'Rename the secret ManagerServiceV2Client',
  'API_KEY=\nPORT=3000',
  'fix auth: SHOP-1234 in auth: src/auth/v2.ts',
  'cache key 9fceb02d0ae598e95dc970b74767f19372d61af8',
  'key: user.id, sort_key=name',
  'the token is expired! and the password is wrong!',
  "fetch(url, { credentials: 'include' })",
  '"jsonwebtoken": "^9.0.2"',
  'at src/auth/password.service.ts:120:15',
  'TOKEN_EXPIRES_IN=3600',
  'Bearer token-refresh logic',
  'hash the password argon2id style, see password reset2.tsx',
  'password = request.password',
  'the API key is missing, API key: invalid',
  'testGetUserByIdReturns404WhenNotFound',
  `the checksum of the download is ${hex(64, 'a')}`,
  `GIT_SHA=${hex(40, 'a')}`,
  `subnet-${hex(17, 'a')} has no route`,
  'Flash ESP32-S3-WROOM-1-N16R8-DevKitC-1',
  'KEY_ALGORITHM=RS256 TOKEN_ISSUER=acme',
  'api_key=settings.OPENAI_KEY',
])('leaves %s', (text) => expect(redact(text)).toBe(text));

test.each(lookAlikes)('leaves the look-alike %s', (text) => expect(redact(text)).toBe(text));

test('lets through at most 2% of the invented secrets', () => {
  const missed = secretCases.filter(({ text, secret }) => redact(text).includes(secret));
  expect(missed.length, JSON.stringify(missed)).toBeLessThan(0.02 * secretCases.length);
});

describe('private keys', () => {
  const key = privateKey();
  test.each([
    ['whole', ['before it', ...key, 'after it'], 'before it\n[redacted]\nafter it'],
    ['with its end cut off', ['before it', ...key.slice(0, 3)], 'before it\n[redacted]'],
    ['with its start scrolled away', [...key.slice(3), 'after it'], '[redacted]\nafter it'],
    ['inside JSON', [`{"pem": "${key.join('\\n')}"}`], '{"pem": "[redacted]"}'],
  ])('hides one %s', (_, rows, hidden) => expect(redact(rows.join('\n'))).toBe(hidden));

  test('hides rows with neither marker in sight', () => {
    expect(leaks(redact(key.slice(2, 5).join('\n')), key.slice(2, 5).join(''))).toEqual([]);
  });
});

describe('wrapped rows', () => {
  const lines = [
    ...Object.values(tokens).map((token) => [token, token]),
    ['DB_PASSWORD=correcthorsebattery', 'correcthorsebattery'],
    ['postgres://app:correcthorse@db', 'correcthorse'],
    ['Server=db;Password=correcthorse', 'correcthorse'],
    ['docker login -u bob -p correcthorse', 'correcthorse'],
  ];

  test.each(lines)('hides %s wherever the pane wraps it', (text, secret) => {
    for (const [left, right] of [
      ['', ''],
      ['  ', ''],
      ['│ ', ' │'],
    ]) {
      for (let offset = 0; offset < 40; offset++) {
        const rows = `${'-'.repeat(40 + offset)} ${text} and more`.match(/.{1,40}/g);
        const screen = rows.map((row) => left + row.padEnd(40) + right).join('\n');
        expect(leaks(redact(screen).replace(/[\s│]/g, ''), secret), screen).toEqual([]);
      }
    }
  });

  test('keeps the line after a secret that was not wrapped', () => {
    expect(redact(`my key is ${tokens.GitHub}\nfix the login`)).toBe('my key is [redacted]\nfix the login');
    expect(redact('API_KEY=abc123\nPORT=3000')).toBe('API_KEY=[redacted]\nPORT=3000');
  });
});
