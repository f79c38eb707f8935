import { expect, test } from 'vitest';
import { redact } from '../../src/secrets/redact.ts';
import { withoutSecrets } from '../../src/secrets/shown.ts';

const announcements = ['my password is "§".', 'DB_PASSWORD=§', 'mysql -u root -p§', 'postgres://bob:§@db/shop fails.'];

test.each([
  'marigold',
  'Login1',
  'login1',
  'user2',
  'Python3.11',
  'Blue-Walrus',
  'Cache-Table',
  'Cache_Table',
  'blue-walrus',
  'Summer.2024',
  'my_pass_1',
  'x7#Kq',
  'Pa$$',
  'a1!b2*c3',
  'пароль123',
])('%s is hidden wherever the text uses it again', (password) => {
  for (const announcement of announcements) {
    const line = announcement.replace('§', () => password);
    expect(redact(`Send ${password} to Ann\n${line}\nThen deploy ${password.toUpperCase()} to staging`)).toMatch(
      /^Send \[redacted\] to Ann\n.*\nThen deploy \[redacted\] to staging$/,
    );
    expect(withoutSecrets(`${line} Then send ${password} again`)).toMatch(/Then send again$/);
  }
});

test.each([
  ['Server=db;User Id=sa;Password=marigold;Encrypt=true', 'Type «marigold» there'],
  ['PGPASSWORD=Blue-Walrus&&psql', 'Type «Blue-Walrus» there'],
  ['My password is Blue-Walrus!', 'Type «Blue-Walrus» there'],
  ['DB_PASSWORD=Blue-Walrus', 'Run mycli -uroot -p«Blue-Walrus» now'],
  ['DB_PASSWORD=x7#Kq', 'Try «x7#Kq!mango» on staging'],
  ['DB_PASSWORD=Pa$$', 'Try «Pa$$w0rd» instead'],
])('with %s below it, the marked part of "%s" is hidden', (setting, request) => {
  expect(redact(`${request.replace(/[«»]/g, '')}\n${setting}`).split('\n')[0]).toBe(
    request.replace(/«.*»/, '[redacted]'),
  );
});

test('a passphrase is hidden again only as a whole', () => {
  expect(redact('password: "correct horse battery"\nType correct horse battery, and check the battery')).toBe(
    'password: "[redacted]"\nType [redacted], and check the battery',
  );
});

test.each([
  ['DB_PASSWORD=postgres', 'Restart postgres'],
  ['password=user_input', 'Validate user_input'],
  ['DB_PASSWORD=sha256', 'Compare the sha256 sums'],
  ['DB_PASSWORD=user2', 'Delete user20 and superuser2'],
  ['DB_PASSWORD=my-app', 'Why does my-app crash?'],
  ["const STORAGE_KEY = 'dark-mode';", 'Persist the dark-mode toggle'],
  ["const TOKEN_COOKIE = 'session-marker';", 'Expire the session-marker cookie'],
  ["{ resetPassword: '/reset-password' }", 'Fix the /reset-password route'],
  ['connect(password=args.password)', 'Why is args.password None?'],
  ['{"changePassword": "修改密码"}', '修改密码页面报错'],
  ['{"forgotPassword": "Passwort vergessen"}', 'Passwort vergessen klappt nicht'],
])('with %s below it, "%s" stays', (setting, request) => {
  const [first, second] = redact(`${request}\n\n${setting}`).split('\n\n');
  expect(first).toBe(request);
  expect(second).toContain('[redacted]');
});
