import { lstatSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { fields } from '../../src/settings/schema.ts';
import { checkValue, parseValue, showValue } from '../../src/settings/validate.ts';
import { createSandbox } from '../helpers/scene.ts';

test('every default is valid, and survives being shown and typed again', () => {
  for (const [key, { initial }] of fields)
    expect(parseValue(key, showValue(checkValue(key, initial)))).toEqual(initial);
});

test.each([
  ['provder', 'auto', 'there is no setting "provder"; did you mean "provider"?'],
  ['agents.cluade.hooks', 'true', 'did you mean "agents.claude.hooks"?'],
  ['__proto__', 'x', 'there is no setting'],
  ['provider', 'cladue', /provider must be one of auto, .*, not "cladue"; did you mean claude\?/],
  ['enabled', 'flase', 'enabled must be true or false, not "flase"; did you mean false?'],
  ['timeoutSeconds', '900', 'a whole number from 1 to 600, not 900; did you mean 600?'],
  ['timeoutSeconds', '1.6', 'did you mean 2?'],
  ['format', '{titel}', 'format must be text with {title}'],
  ['http.baseUrl', 'localhost:11434', 'an http or https URL'],
  ['http.apiKeyEnv', 'sk-abc123', /not the key itself$/],
  ['agentCommands', 'aider;rm', 'a list of program names'],
  ['profiles', '{"a":{}}', 'profiles.a.command is missing; profiles must be an object such as'],
  ['profiles', '{"a":{"command":"x","instructionFile":"y"}}', 'profiles.a.instructionFile is no known field'],
])('%s = %s is refused with the key, the rule and the nearest choice', (key, value, message) => {
  expect(() => parseValue(key, value)).toThrow(message);
});

test('set, get and list agree, in a private file that carries its format version', async () => {
  const sandbox = createSandbox();
  for (const pair of [
    ['autoGenerate', 'off'],
    ['agents.claude.model', 'sonnet'],
    ['instructions', '- be brief'],
  ]) {
    expect(await sandbox.cli(['config', 'set', ...pair])).toMatchObject({ exitCode: 0, stderr: '' });
  }
  expect((await sandbox.cli(['config', 'get', 'agents.claude.model'])).stdout).toBe('sonnet');
  expect((await sandbox.cli(['config', 'list'])).stdout).toContain('autoGenerate = false');
  expect((await sandbox.cli(['config', 'path'])).stdout).toBe(sandbox.settingsFile);
  expect(JSON.parse(readFileSync(sandbox.settingsFile, 'utf8'))).toEqual({
    version: 1,
    autoGenerate: false,
    agents: { claude: { model: 'sonnet' } },
    instructions: '- be brief',
  });
  expect(statSync(sandbox.settingsFile).mode & 0o777).toBe(0o600);
  expect(statSync(dirname(sandbox.settingsFile)).mode & 0o777).toBe(0o700);
});

test('a symlinked file with a BOM, CRLF and comments is read, and stays so when changed', async () => {
  const sandbox = createSandbox();
  const target = sandbox.write('dotfiles/titles.json', '\uFEFF{\r\n\t// narrow screen\r\n\t"maxWidth": 20,\r\n}\r\n');
  mkdirSync(dirname(sandbox.settingsFile), { recursive: true });
  symlinkSync(target, sandbox.settingsFile);
  await sandbox.cli(['config', 'set', 'language', 'Deutsch']);
  expect((await sandbox.cli(['config', 'get', 'maxWidth'])).stdout).toBe('20');
  expect(lstatSync(sandbox.settingsFile).isSymbolicLink()).toBe(true);
  expect(readFileSync(target, 'utf8')).toMatch(/\t\/\/ narrow screen\r\n[^]*\r\n\t"language": "Deutsch"/);
});

test.each([
  ['{\n"enabled": false\n"draft": true}', 'line 3 is not valid JSON (comma expected)'],
  ['', 'it is empty'],
  ['{"agents": {},\n"agents": {}}', 'line 2 repeats the key "agents"'],
  ['[]', 'it does not hold a JSON object'],
  ['{"enabled": "no"}', 'enabled must be true or false, not "no"; did you mean false?'],
  ['{"http": {"baseURL": ""}}', 'did you mean "http.baseUrl"?'],
  ['{"http.baseUrl": ""}', 'as nested objects'],
  ['{"version": 2}', 'format version'],
  ['{"version": "1"}', 'format version must be a whole number without quotes'],
  ['{"__internal__": {}}', 'there is no setting "__internal__"'],
  [Buffer.from('{}', 'utf16le'), 'save it as UTF-8'],
  [Buffer.from('{"language": "Français"}', 'latin1'), 'save it as UTF-8'],
])('the broken file %j is reported and never overwritten', async (content, cause) => {
  const sandbox = createSandbox();
  sandbox.write(sandbox.settingsFile, content);
  for (const command of [['config', 'set', 'draft', 'false'], ['title']]) {
    const { exitCode, stderr } = await sandbox.cli(command, { input: 'Fix the login loop' });
    expect(exitCode).toBe(1);
    expect(stderr).toContain(sandbox.settingsFile);
    expect(stderr).toContain(cause);
  }
  expect(readFileSync(sandbox.settingsFile)).toEqual(Buffer.from(content));
});

test('export and import move the portable settings, all or nothing', async () => {
  const [from, to] = [createSandbox(), createSandbox()];
  const profiles = { 'review.strict': { command: 'claude' } };
  from.configure({ maxWidth: 20, command: '/opt/titler', profiles });
  to.configure({ command: 'mine', provider: 'builtin', profiles: { own: { command: 'pi' } } });
  const exported = (await from.cli(['config', 'export'])).stdout;
  expect(exported).not.toContain('titler');
  expect(await to.cli(['config', 'import'], { input: exported })).toMatchObject({
    exitCode: 0,
    stdout: 'Changed: maxWidth, profiles',
  });
  const refused = await to.cli(['config', 'import', to.write('bad.json', '{"maxWidth": 50, "draft": 3}')]);
  expect(refused).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('nothing was imported: draft must be'),
  });
  expect(JSON.parse(readFileSync(to.settingsFile, 'utf8'))).toMatchObject({
    maxWidth: 20,
    command: 'mine',
    provider: 'builtin',
    profiles: { ...profiles, own: { command: 'pi' } },
  });
});

test('an import says which setting its provider still needs', async () => {
  expect(await createSandbox().cli(['config', 'import'], { input: '{"provider": "http"}' })).toMatchObject({
    exitCode: 0,
    stderr: 'The choice `provider http` needs `config set http.baseUrl …`.',
  });
});

test('and which its notifications need', async () => {
  const { stderr } = await createSandbox().cli(['config', 'import'], { input: '{"notify": "command"}' });
  expect(stderr).toContain('config set notifyCommand');
});

test('a dead link is reported, not replaced', async () => {
  const sandbox = createSandbox();
  mkdirSync(dirname(sandbox.settingsFile), { recursive: true });
  symlinkSync(`${sandbox.home}/unmounted/titles.json`, sandbox.settingsFile);
  expect((await sandbox.cli(['config', 'set', 'draft', 'false'])).stderr).toContain('a link to a file that is missing');
  expect(lstatSync(sandbox.settingsFile).isSymbolicLink()).toBe(true);
});

test('set changes no byte but its own, nor the mode', async () => {
  const sandbox = createSandbox();
  const start = '\uFEFF{\n  "version": 1,\n  "agents": { "codex": { "hooks": ';
  sandbox.write(sandbox.settingsFile, `${start}false } } // last\n}\n`, 0o644);
  await sandbox.cli(['config', 'set', 'language', 'Deutsch']);
  await sandbox.cli(['config', 'set', 'agents.codex.hooks', 'true']);
  expect(readFileSync(sandbox.settingsFile, 'utf8')).toBe(`${start}true } }, // last\n  "language": "Deutsch"\n}\n`);
  expect(statSync(sandbox.settingsFile).mode & 0o777).toBe(0o644);
});
