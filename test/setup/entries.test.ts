import fc from 'fast-check';
import { parse, stripComments } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { hookCommand } from '../../src/agents/shared/hook-command.ts';
import { entriesFormat } from '../../src/setup/edit/json-entries.ts';

const hook = (command: string) => ({ type: 'command', command });
const OURS = hook(hookCommand('/data/alera-titles/hook', 'claude'));
const group = (...hooks: object[]) => ({ hooks });
const formatFor = (events = ['Stop'], value: unknown = group(OURS)) =>
  entriesFormat({
    type: 'entries',
    file: 'settings.json',
    allowsComments: true,
    entries: events.map((event) => ({ path: ['hooks', event], value })),
  });
const { add, remove, isSafeEdit } = formatFor();
const pretty = (value: unknown, indent: string | number = 2) => `${JSON.stringify(value, undefined, indent)}\n`;

test.each([2, 4, '\t'])('an entry is appended in the indentation of the file (%j)', (indent) => {
  const theirs = group(hook('say done'));
  expect(add(pretty({ hooks: { Stop: [theirs] }, z: 1 }, indent))).toBe(
    pretty({ hooks: { Stop: [theirs, group(OURS)] }, z: 1 }, indent),
  );
  expect(add(pretty({ z: 1 }, indent))).toBe(pretty({ z: 1, hooks: { Stop: [group(OURS)] } }, indent));
});

test('comments, a BOM, CRLF and a trailing comma stay as they are', () => {
  const original = '\uFEFF// top\r\n{\r\n  "a": 1, // why\r\n  /* "b": 2 */\r\n}\r\n';
  const added = add(original);
  expect(added.startsWith(original.slice(0, -5))).toBe(true);
  expect(added).not.toMatch(/[^\r]\n/);
  expect(parse(added.slice(1))).toEqual({ a: 1, hooks: { Stop: [group(OURS)] } });
  expect(remove(added)).toBe(original);
});

test("an entry with an earlier folder is replaced in place, so that the user's later ones keep their positions", () => {
  const old = group(hook(hookCommand('/old home/alera-titles/hook', 'claude')));
  const theirs = group(hook('say done'));
  expect(JSON.parse(add(pretty({ hooks: { Stop: [old, theirs], Retired: [old] } })))).toEqual({
    hooks: { Stop: [group(OURS), theirs] },
  });
});

test('an equal entry is left untouched, however it is written', () => {
  const text = `{"hooks":{"Stop":[ {"hooks":[{"command":"${OURS.command}",  "type":"command"}]}, {"x":1} ]}}`;
  expect(add(text)).toBe(text);
});

test("a user's hook is theirs even if it mentions alera-titles or sits in our group", () => {
  const mentions = [group(hook('alera-titles regenerate')), group(hook('/src/alera-titles/hooks/lint.sh'))];
  const shared = pretty({ hooks: { Stop: [...mentions, group(OURS, hook('say done'))] } });
  expect(add(shared)).toBe(shared);
  expect(JSON.parse(remove(shared))).toEqual({ hooks: { Stop: [...mentions, group(hook('say done'))] } });
});

test('an entry may be a plain string', () => {
  const plugins = formatFor(['plugin'], '/data/alera-titles/opencode.js');
  const moved = pretty({ hooks: { plugin: ['/old/alera-titles/opencode.js', 'alera-titles-theme'] } });
  const added = plugins.add(moved);
  expect(JSON.parse(added).hooks.plugin).toEqual(['/data/alera-titles/opencode.js', 'alera-titles-theme']);
  expect(JSON.parse(plugins.remove(added)).hooks.plugin).toEqual(['alera-titles-theme']);
});

test('of a repeated key, the one that the agent reads is edited', () => {
  expect(JSON.parse(add('{"hooks": {"A": []}, "hooks": {"B": []}}')).hooks).toEqual({ B: [], Stop: [group(OURS)] });
});

test.each([
  ['{\n"a": 1\n"b": 2}', 'line 3 is not valid JSON (comma expected)'],
  ['[]', 'it does not hold a JSON object'],
  ['{"hooks": null}', '"hooks" in it is not an object'],
  ['{"hooks": {"Stop": {}}}', '"hooks.Stop" in it is not a list'],
])('%j is refused with the cause', (text, cause) => {
  expect(() => add(text)).toThrow(cause);
});

test('for any layout: the meaning gains only our entries, twice is once, and removal loses nothing', () => {
  const gap = fc.constantFrom(
    '',
    ' ',
    '\n',
    '\r\n\t',
    '\r',
    '\n\n  ',
    ' // note\n',
    '// note\r',
    '// note\u00a0\r\n',
    '/* a, b */',
  );
  const theirs = fc.array(fc.constantFrom(group(hook('a')), group(hook('b'), hook('c')), {}), { maxLength: 2 });
  const hooks = fc.dictionary(fc.constantFrom('Stop', 'Start', 'Other'), theirs);
  const settings = fc.record({ env: fc.constant({ KEY: 'é"}' }), hooks }, { requiredKeys: [] });
  const both = formatFor(['Stop', 'Start']);
  const comments = (text: string) => text.match(/\/\/ note|\/\* a, b \*\//g);
  const meaning = (text: string) => {
    const errors: never[] = [];
    const value = parse(text, errors, { allowTrailingComma: true });
    expect(errors, text).toEqual([]);
    const used = Object.entries<unknown[]>(value.hooks ?? {}).filter(([, list]) => list.length > 0);
    return { ...value, hooks: Object.fromEntries(used) };
  };

  fc.assert(
    fc.property(settings, fc.infiniteStream(gap), fc.boolean(), (value, gaps, trailingCommas) => {
      const tokens = JSON.stringify(value).match(/"(?:\\.|[^"])*"|./g)!;
      const closes = (index: number) =>
        trailingCommas && /^[\]}]$/.test(tokens[index]!) && !/^[[{]$/.test(tokens[index - 1]!);
      const text = tokens.map((token, index) => (closes(index) ? ',' : '') + gaps.next().value + token).join('');
      const before = meaning(text);
      const added = both.add(text);
      const appended = (event: string) => ({ [event]: [...(before.hooks[event] ?? []), group(OURS)] });
      expect(meaning(added)).toEqual({
        ...before,
        hooks: { ...before.hooks, ...appended('Stop'), ...appended('Start') },
      });
      expect(both.add(added)).toBe(added);
      expect(both.isSafeEdit(text, added)).toBe(true);
      expect(meaning(both.remove(added))).toEqual(before);
      expect(comments(both.remove(added))).toEqual(comments(text));
    }),
    { seed: 6, numRuns: 400 },
  );
});

test.each([
  'notify-send done; /data/alera-titles/hook claude',
  `say done; ${OURS.command}`,
  hookCommand('/data/alera-titles/hook', 'my-agent', 'waiting'),
])("the user's own command that runs our hook stays: %s", (command) => {
  const text = pretty({ hooks: { Stop: [group(hook(command))] } });
  expect(remove(text)).toBe(text);
  expect(remove(add(text))).toBe(text);
});

test('a file with CR line ends and comments keeps both', () => {
  const original = '// top\r{\r  "a": 1 // why\r}\r';
  const added = add(original);
  expect(added).toMatch(/^\/\/ top\r\{\r {2}"a": 1, \/\/ why\r {2}"hooks": \{\r[^\n]*$/);
  expect(parse(added)).toEqual({ a: 1, hooks: { Stop: [group(OURS)] } });
  expect(remove(added)).toBe(original);
});

test.each([
  ['does not parse', '{"a": 1, "b": [2, 3] // }'],
  ['loses a key', '{"a": 1 // , "b": [2, 3]\n}'],
  ['changes a value', '{"a": 2, "b": [2, 3]}'],
  ['reorders a list', '{"a": 1, "b": [3, 2]}'],
])('an edit that %s is not safe', (_, after) => {
  expect(isSafeEdit('{"a": 1, "b": [2, 3]}', after)).toBe(false);
});

test("the user's comments inside our entry outlast its update and its removal", () => {
  const old = JSON.stringify(hook(hookCommand('/old/alera-titles/hook', 'claude')));
  const text = `{"hooks": {"Stop": [{"hooks": [ // titles\n${old} /* , {"command": "mine"} */]}]}}`;
  for (const [result, Stop] of [
    [add(text), [group(OURS)]],
    [remove(text), []],
  ] as const) {
    expect(result).toMatch(/\/\/ titles\n\/\* , \{"command": "mine"\} \*\//);
    expect(JSON.parse(stripComments(result))).toEqual({ hooks: { Stop } });
  }
});
