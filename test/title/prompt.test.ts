import { describe, expect, test } from 'vitest';
import { retainPrompt } from '../../src/title/prompt/retain.ts';
import { saysSomething } from '../../src/title/prompt/says-something.ts';
import { leaks, privateKey, tokens } from '../secrets/samples.ts';

describe('retainPrompt', () => {
  test.each([
    ['keeps plain text', 'Fix the login\r\nredirect ', 'Fix the login\nredirect'],
    ['drops image marks', '[Image #2] what is wrong here', 'what is wrong here'],
    ['fences a paste', '\n<pasted_content id="3">\nlog\n</pasted_content>\nexplain', '````\nlog\n````\nexplain'],
    [
      'unwraps a prompt that was pasted whole',
      '<pasted_content id="3">\nAdd search\n</pasted_content>\n',
      'Add search',
    ],
    ['drops what an agent put in front', '<system-reminder>\nBe brief\n</system-reminder>\nAdd search', 'Add search'],
    ['redacts a secret that colours split', `use ${tokens.GitHub.replace('_', '_\x1b[1m')}`, 'use [redacted]'],
  ])('%s', (_, raw, retained) => expect(retainPrompt(raw)).toBe(retained));

  test.each(['log line\n', '日志', '😀', 'word '])('keeps both ends of megabytes of %j in 4 KiB', (filler) => {
    const retained = retainPrompt(`Look at this: ${filler.repeat(500_000)} why is it slow?`);
    expect(retained).toMatch(/^Look at this: [^]+\n\[…\]\n[^]+ why is it slow\?$/);
    expect(Buffer.byteLength(retained)).toBeLessThanOrEqual(4096);
    expect(Buffer.byteLength(retained)).toBeGreaterThan(3600);
    expect(retained).not.toMatch(/[\p{Cs}\ufffd]/u);
    expect(retainPrompt(retained)).toBe(retained);
  });

  // Colour codes vanish, which brings the edge of what was read into the part that is kept.
  test.each(['ab ', '\x1b[m'])('no cut shows part of a secret among %j', (unit) => {
    const pad = (length) => unit.repeat(length / 3) + ' '.repeat(length % 3);
    for (const [text, secret] of [
      [tokens.GitHub, tokens.GitHub],
      ['password: "correct horse battery"', 'correct horse battery'],
      ['db://app:correcthorse@db', 'correcthorse'],
    ]) {
      for (const edge of [1530, 2560, 6144]) {
        for (let length = edge - 45; length < edge + 3; length += 2) {
          const retained = retainPrompt(`${pad(length)} ${text} ${pad(9000)} ${text} ${pad(length)}`);
          expect(leaks(retained, secret), `${secret} at ${length}`).toEqual([]);
        }
      }
    }
  });

  test('keeps what was typed between two pastes, redacted and within the limit', () => {
    const paste = `<pasted_content id="1">\n${'日志\n'.repeat(9000)}</pasted_content>`;
    const retained = retainPrompt(`${paste}\nuse ${tokens.GitHub} to compare ${'these '.repeat(200)}\n${paste}`);
    expect(retained).toContain('\n[…]\nuse [redacted] to compare these');
    expect(Buffer.byteLength(retained)).toBeLessThanOrEqual(4096);
  });

  test.each([
    ['the start', 'the end'],
    ['the end', 'the start'],
    ['the start', 'the middle'],
    ['the middle', 'the start'],
    ['the middle', 'the middle'],
    ['the middle', 'the end'],
  ])('hides a password that is given at %s and used at %s', (given, used) => {
    for (const lines of [300, 9000]) {
      const paste = `<pasted_content id="1">\n${'log line\n'.repeat(lines)}</pasted_content>`;
      const at = (place) =>
        `Compare ${place}.${place === given ? ' My password is Blue-Walrus.' : ''}${place === used ? ' Type Blue-Walrus there.' : ''}`;
      const retained = retainPrompt([at('the start'), paste, at('the middle'), paste, at('the end')].join('\n'));
      expect(retained).toContain('Type [redacted] there');
    }
  });

  test('a line of the start that repeats a password does not take the place of the middle', () => {
    const paste = (lines) => `<pasted_content id="1">\n${'log line\n'.repeat(lines)}</pasted_content>`;
    const start = ['Look at this.', paste(2), 'Type Blue-Walrus into the form.'];
    const prompt = [
      ...start,
      paste(1000),
      'Explain why the worker crashes.',
      paste(1000),
      'My password is Blue-Walrus.',
    ];
    expect(retainPrompt(prompt.join('\n'))).toContain('Explain why the worker crashes.');
  });

  test('hides a private key that is longer than what is read', () => {
    const key = privateKey(400);
    const retained = retainPrompt(`Convert this key\n${key.join('\n')}\nto the OpenSSH format`);
    expect(retained).toMatch(/^Convert this key\n[^]*to the OpenSSH format$/);
    expect(leaks(retained, key.join(''))).toEqual([]);
  });
});

describe('saysSomething', () => {
  test.each([
    '',
    ' \n',
    '...',
    '👋',
    '[Image #1]',
    'hi',
    'Heyyy!',
    'Hello there, Claude. How are you?',
    'good morning',
    'thanks a lot',
    'hey, quick question',
    'testing 123',
    'exit',
    'ok continue',
    '¡Hola! ¿Qué tal?',
    'Guten Morgen',
    'Bonjour, ça va ?',
    'Привет, как дела?',
    '你好呀',
    'こんにちは！',
    '안녕하세요',
    'سلام',
    'السلام عليكم',
    'שלום',
    'नमस्ते',
    'สวัสดีครับ',
    '/init',
    '/plugin:review',
    '/model opus',
    '<task-notification>\n<task-id>1</task-id>\n</task-notification>',
    '<task-notification>\ncut off',
    '[Request interrupted by user]',
    tokens.GitHub,
  ])('%j says nothing', (raw) => expect(saysSomething(retainPrompt(raw))).toBe(false));

  test.each([
    '/fix-issue 123',
    'hi, fix the build',
    'hello world in Rust',
    '你好，修复登录',
    '整合',
    'commit',
    'go test',
    'what is pi',
    '/etc/hosts',
    '<div> is not centred',
    '<user_story>Export orders</user_story>',
    'Why is <task-notification> shown?',
  ])('%j says something', (raw) => expect(saysSomething(retainPrompt(raw))).toBe(true));
});
