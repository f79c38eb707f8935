import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { formatName } from '../../src/title/window-name.ts';

const fields = { title: 'Fix login', project: 'shop', agent: 'claude', branch: 'main', state: '' };

test('fills every field, and leaves unknown ones', () => {
  expect(formatName('{agent} {project}@{branch}: {title} {x}', fields, 80)).toBe('claude shop@main: Fix login {x}');
});

test('a title stays text', () => {
  expect(formatName('{title} {agent}', { ...fields, title: 'Use {agent} and $& - ' }, 80)).toBe(
    'Use {agent} and $& - claude',
  );
});

test.each([
  ['{state} {title}', 'Fix login'],
  ['{branch}: {title}', 'Fix login'],
  ['{title} ({branch})', 'Fix login'],
  ['[{branch}] {title}', 'Fix login'],
  ['[{project}/{branch}] {title}', '[shop] Fix login'],
  ['{project}/{branch}: {title}', 'shop: Fix login'],
  ['{project} · {branch} · {title}', 'shop · Fix login'],
  ['{project} ({branch}): {title}', 'shop: Fix login'],
  ['{project}: {state} {title}', 'shop: Fix login'],
  ['{state} {branch} | {title}', 'Fix login'],
])('empty fields leave no separator in %s', (format, name) => {
  expect(formatName(format, { ...fields, branch: '' }, 80)).toBe(name);
});

test('shortens the title first', () => {
  const title = 'Fix the redirect loop after sign-in';
  expect(formatName('{title} [{project}]', { ...fields, title }, 24)).toBe('redirect loop [shop]');
});

test('a long project leaves the title half of the room', () => {
  const long = { ...fields, title: 'Fix the redirect loop', project: 'customer-portal-frontend' };
  expect(formatName('{project}: {title}', long, 24)).toBe('customer-port…: redirect');
});

test.each([
  ['Add dark mode to the settings page', 'Add dark mode to settings page'],
  ['Move session store from Postgres to Redis', 'Move session store Postgres'],
  ['Fix "Package restframework was never installed"', 'Package restframework was never'],
  ['Analyze pet weight function (kilogram values)', 'Analyze pet weight function'],
  ['Refactor pet weight (kilogram limitations)', 'Refactor pet weight kilogram'],
  ['修复登录页面里的 session cookie 问题', '修复登录页面里的 session cookie…'],
  ['修复登录页面里面的 session cookies', '修复登录页面里面的 session…'],
  ['Rework checkout rounding rules described in issue 12', 'Rework checkout rounding 12'],
  ['修复登录页面里面的 authentication 问题', '修复登录页面里面的…'],
])('%j loses whole words at 32 columns', (title, name) => {
  expect(formatName('{title}', { ...fields, title }, 32)).toBe(name);
});

test('cuts wide characters by their columns', () => {
  expect(formatName('{title}', { ...fields, title: '修复登录页面重定向' }, 10)).toBe('修复登录…');
});

test('keeps a ticket id when words go', () => {
  const title = 'Fix checkout rounding (SHOP-412) in cart';
  expect(formatName('{title}', { ...fields, title }, 20)).toBe('checkout (SHOP-412)');
});

const ids = ['SHOP-410N', '#120N', 'customer-portal-frontend#31N', 'issue 48N', 'eng-120N', 'PLATFORM-1234N', '9001N'];
const titles = [
  'ID Fix checkout total rounding',
  'Fix checkout ID total rounding',
  'Fix checkout total rounding ID',
  '修复结账页面的金额问题 ID',
];

test.each(ids)('titles that differ only in %s differ at 20 columns', (id) => {
  for (const format of ['{title}', '{project}: {title}', '{agent} {title} ({branch})']) {
    for (const pattern of titles) {
      const names = Array.from({ length: 10 }, (_, digit) => {
        const title = pattern.replace('ID', id.replace(/N$/, String(digit)));
        return formatName(format, { ...fields, title, project: 'customer-portal' }, 20);
      });
      expect(new Set(names).size, names[0]).toBe(10);
      expect(stringWidth(names[0])).toBeLessThanOrEqual(20);
    }
  }
});

test('any name fits its width', () => {
  const text = fc
    .array(fc.constantFrom('a', ' ', '中', '👩\u200d💻', 'e\u0301', 'AB-12', '#7', '\n'))
    .map((parts) => parts.join(''));
  const property = fc.property(text, text, fc.integer({ min: 1, max: 40 }), (title, project, width) => {
    expect(stringWidth(formatName('{project}: {title}', { ...fields, title, project }, width))).toBeLessThanOrEqual(
      width,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
