import { expect, test } from 'vitest';
import { lineFormat } from '../../src/setup/edit/line.ts';
import type { LineSite } from '../../src/setup/edit/site.ts';
import { shellSyntax, sourceCommand } from '../../src/setup/targets/shell-syntax.ts';
import { tmuxTarget } from '../../src/setup/targets/tmux.ts';

const SCRIPT = '~/.local/share/alera-titles/shell.bash';
const OURS = sourceCommand('bash', SCRIPT);
const MARK = '# added by alera-titles for bash';
const site: LineSite = { type: 'line', file: '', program: 'bash', line: OURS, syntax: shellSyntax('bash', ['-n']) };
const { add, remove, isSafeEdit } = lineFormat(site);
const TEST = `[ -n "\${BASH_VERSION-}" ] && [ -r ${SCRIPT} ]`;

const LAYOUTS = [
  OURS,
  `if ${TEST}; then\n\t. ${SCRIPT}\nfi`,
  `if ${TEST}\nthen\n  source "$HOME${SCRIPT.slice(1)}"\nfi`,
  OURS.replace(' && ', ' &&\n  '),
  OURS.replace(' && ', ' \\\n  && ').replace('; fi', '; \\\n  fi'),
  OURS.replace(' && ', '&&').replaceAll('; ', ';'),
  OURS.replaceAll('[ ', '[[ ').replaceAll(' ]', ' ]]'),
];

/** `@` stands for our command, and `%` for our mark. */
const PLACES = [
  ['a\n@ %\nb\n', 'a\nb\n'],
  ['a\n\t @ %', 'a\n'],
  ['a\n%\n@\nb\n', 'a\nb\n'],
  ['a\n@\nb\n', 'a\nb\n'],
  ['\xEF\xBB\xBF@ %\nb\n', '\xEF\xBB\xBFb\n'],
  ['@ % # keep this\n', '# keep this\n'],
  ['@ % on Monday\n', '# on Monday\n'],
  ['a; @ %\nb\n', 'a\nb\n'],
  ['a; \\\n  @ %\nb\n', 'a\nb\n'],
  ['  @; b %\n', '  b\n'],
  ['a; @; b %\n', 'a; b\n'],
  ['a && @ %\nb\n', 'a && :\nb\n'],
  ['a ||\n  @ %\nb\n', 'a ||\n  :\nb\n'],
  ['@ && b %\n', ': && b\n'],
  ['@ 2>/dev/null %\n', ': 2>/dev/null\n'],
  ['if a; then @; fi %\n', 'if a; then :; fi\n'],
  ['if a; then # why\n  @ %\n  # so\nelse\n  b\nfi\n', 'if a; then # why\n  :\n  # so\nelse\n  b\nfi\n'],
  ['if a; then\n  @ %\n  b\nfi\n', 'if a; then\n  b\nfi\n'],
  ['if a; then\n  @ %\n  @ %\nfi\n', 'if a; then\n  :\nfi\n'],
  ['f() {\n  @ %\n}\n', 'f() {\n  :\n}\n'],
  ['case $- in *i*) @ ;; esac %\n', 'case $- in *i*)  ;; esac\n'],
  ['# things to do\n@ %\n', '# things to do\n'],
  ['a # and then\n@ %\n', 'a # and then\n'],
  ['{\n  echo what to do\n  @ %\n}\n', '{\n  echo what to do\n}\n'],
  ['{\n  a # or else\n  @ %\n}\n', '{\n  a # or else\n}\n'],
] as const;

test.each(PLACES)('in any layout, our command in %j is left by install and taken out by uninstall', (place, rest) => {
  for (const layout of LAYOUTS) {
    for (const lineEnd of ['\n', '\r\n', '\r']) {
      const filled = place.replaceAll('@', () => layout).replaceAll('%', MARK);
      const text = filled.replaceAll('\n', lineEnd);
      expect(add(text)).toBe(text);
      expect(remove(text), text).toBe(rest.replaceAll('\n', lineEnd));
    }
  }
});

test("the user's comments inside our command stay, and so does a line that they commented out", () => {
  expect(remove(`if ${TEST}; then # titles\n  . ${SCRIPT}\nfi ${MARK}\n`)).toBe('# titles\n');
  expect(remove(`# ${OURS} ${MARK}\n`)).toBe(`# ${OURS} ${MARK}\n`);
});

test('a command with an old path is replaced where it stands', () => {
  const old = sourceCommand('bash', "'/old home/alera-titles/shell.bash'");
  expect(add(`a && ${old} ${MARK}\nb\n`)).toBe(`a && ${OURS} ${MARK}\nb\n`);
});

test('a block to which the user has added commands is not cut up', () => {
  const text = `a\nif ${TEST}; then\n  . ${SCRIPT}\n  mine\nfi ${MARK}\n`;
  expect(add(text)).toBe(text);
  expect(() => remove(text)).toThrow('you have changed our command at line 5');
});

test('an edit is unsafe if the shell accepts the file before it and not after it', () => {
  expect(isSafeEdit('if a; then\n  b\nfi\n', 'if a; then\nfi\n')).toBe(false);
  expect(isSafeEdit('a\n', add('a\n'))).toBe(true);
  expect(isSafeEdit('fi\n', add('fi\n'))).toBe(true);
});

test.each([
  ['set -g mouse on; @ %\n', 'set -g mouse on\n'],
  ['if-shell true { @ } %\n', 'if-shell true {  }\n'],
  ['if-shell true "@" %\n', 'if-shell true "run-shell -b true"\n'],
  ['# what to do\n  @ %\n', '# what to do\n'],
])('tmux: our command in %j is taken out, also when it is wrapped', (place, rest) => {
  const line = "run-shell -b '~/.local/share/alera-titles/launcher watch --daemon --on-demand --attach || true'";
  const format = lineFormat({ type: 'line', file: '', program: 'tmux', line, syntax: tmuxTarget.lineSyntax! });
  for (const layout of [line, line.replace('-b ', '-b \\\n  '), line.replace('--daemon ', '--daemon \\\n  ')]) {
    const text = place.replace('@', layout).replace('%', '# added by alera-titles for tmux');
    expect(format.add(text)).toBe(text);
    expect(format.remove(text)).toBe(rest);
  }
});
