import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandLineOf } from '../../src/profiles/command-line.ts';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { CLI } from '../helpers/sandbox.ts';
import { createSandbox, createScene } from '../helpers/scene.ts';

const INSTRUCTIONS = 'Answer like a lighthouse keeper';
const PROJECT = 'Never touch the submarine module';
const TASK = 'Backfill the orders table';

/** Prints its arguments between bars, and then its input. */
function echoSandbox(profile: object, name = 'chat') {
  const sandbox = createSandbox();
  sandbox.write(join(sandbox.bin, name), '#!/bin/sh\nprintf "%s|" "$MODE" "$@"; cat; exit 7\n', 0o700);
  sandbox.configure({ profiles: { p: { command: name, ...profile } } });
  return sandbox;
}

test('the prompt stays text, and the exit code is passed on', async () => {
  const prompt = `$(touch made) "it's" {prompt} *; \\ $&`;
  for (const [command, expected] of [
    ['MODE=x chat -a', `x|-a|${prompt}|`],
    ['chat --task "{prompt}" -z', `|--task|${prompt}|-z|`],
    ['MODE="x y" command chat', `x y|${prompt}|`],
    ['cd .. && chat', `|${prompt}|`],
  ]) {
    const sandbox = echoSandbox({ command });
    expect(await sandbox.cli(['launch', 'p', prompt])).toMatchObject({ stdout: expected, exitCode: 7 });
    expect(existsSync(join(sandbox.project, 'made'))).toBe(false);
  }
});

test("the profile's instructions, its file and the project's follow the prompt", async () => {
  const sandbox = echoSandbox({ instructions: 'One', instructionsFile: 'more.md' });
  sandbox.write('.config/alera-titles/more.md', '\uFEFFTwo\r\nlines\r\n');
  sandbox.write('.alera-titles/instructions.md', 'Three');
  const message = async () => (await sandbox.cli(['launch', 'p', 'Fix', 'it'])).stdout;
  expect(await message()).toBe('|Fix it\n\n[profile-instructions]\nOne\n\nTwo\nlines\n[/profile-instructions]|');
  sandbox.write('.git/HEAD', '');
  expect(await message()).toContain('lines\n\nThree\n');
  sandbox.configure({ profiles: { p: { command: 'chat', projectInstructions: false } } });
  expect(await message()).toBe('|Fix it|');
});

test('a variable before the command gets its ~ expanded', async () => {
  const sandbox = echoSandbox({ command: 'MODE=~/work chat' });
  expect((await sandbox.cli(['launch', 'p'])).stdout).toBe(`${sandbox.home}/work|`);
});

test.each(['claude # my main', 'claude; echo done', 'claude 2>&1 | tee log', "sh -c 'goose {prompt}'"])(
  'the command %s, which would lose or run the prompt, is refused',
  (command) => expect(() => commandLineOf({ command }, TASK, '')).toThrow('write {prompt} as a word of its own'),
);

test("a project's instructions may link only to its own Markdown files", async () => {
  const sandbox = echoSandbox({});
  const link = join(sandbox.project, '.alera-titles/instructions.md');
  mkdirSync(join(link, '..'));
  const launchWith = (target: string) => {
    rmSync(link, { force: true });
    symlinkSync(sandbox.write(target, PROJECT), link);
    return sandbox.cli(['launch', 'p']);
  };
  expect((await launchWith('project/AGENTS.md')).stdout).toContain(PROJECT);
  for (const target of ['diary.md', 'project/.env']) {
    expect(await launchWith(target)).toMatchObject({ stdout: '', stderr: expect.stringContaining('is a link') });
  }
});

test('Amp gets its message on stdin', async () => {
  expect((await echoSandbox({}, 'amp').cli(['launch', 'p', TASK])).stdout).toBe(`|${TASK}`);
});

test.each([
  ['claude --model opus', 'claude', ['--append-system-prompt', 'Be brief', '--', '-x']],
  ['KEY="a b; c" ~/bin/pi', 'pi', ['--append-system-prompt', 'Be brief', '--', '-x']],
  ['cd api && opencode2', 'opencode', [expect.stringMatching(/^--prompt=-x\n[^]*Be brief/)]],
  ['uvx aider-chat', 'aider', [expect.stringMatching(/^--message=-x/)]],
  ['uvx --python 3.12 aider-chat', 'aider', [expect.stringMatching(/^--message=-x/)]],
  ['uv tool run -p 3.12 --from aider-chat aider', 'aider', [expect.stringMatching(/^--message=-x/)]],
  ['nice gemini', 'gemini', [expect.stringMatching(/^--prompt-interactive=-x/)]],
  ['/usr/bin/env -u DEBUG timeout 2h nice -n 5 qwen', 'qwen', [expect.stringMatching(/^--prompt-interactive=-x/)]],
  ['pnpm dlx @google/gemini-cli@latest', 'gemini', [expect.stringMatching(/^--prompt-interactive=-x/)]],
  ['cd api && npx -y opencode-ai', 'opencode', [expect.stringMatching(/^--prompt=-x/)]],
  ['./my-agent.sh --fast', 'my-agent', ['--', expect.stringMatching(/^-x/)]],
])('%s', (command, agent, args) => {
  expect(commandLineOf({ command }, '-x', 'Be brief')).toMatchObject({ agent, args });
});

test('each failure names its cause', async () => {
  const sandbox = echoSandbox({ instructionsFile: 'gone.md' });
  const failure = async (...args: string[]) => {
    const { exitCode, stderr } = await sandbox.cli(['launch', ...args]);
    expect(exitCode).not.toBe(0);
    return stderr;
  };
  expect(await failure('constructor')).toContain('the profiles are p');
  expect(await failure('p')).toMatch(/gone\.md: no such file/);
  sandbox.write('.config/alera-titles/gone.md', 'x'.repeat(200_000));
  expect(await failure('p')).toContain('larger than 100 KiB');
  sandbox.configure({ profiles: { p: { command: 'no-such-agent' } } });
  expect(await failure('p')).toContain('no-such-agent');
  sandbox.configure({});
  expect(await failure('p')).toContain('config set profiles');
});

async function profileScene(command: string) {
  const profiles = { p: { command, instructions: INSTRUCTIONS } };
  const scene = await createScene({ settings: { provider: 'command', command: 'claude', profiles } });
  const { sandbox, tmux, provider } = scene;
  symlinkSync(CLI, join(sandbox.bin, 'alera-titles'));
  sandbox.write('project/.alera-titles/instructions.md', PROJECT);
  const chat = `#!/usr/bin/env bash\ntrap 'echo Interrupted' INT\necho "> $1"; echo Ready
    until [ "$line" = quit ]; do printf '> '; read -r line && echo 'I will look into that now.'; done; exit 7\n`;
  sandbox.write(join(sandbox.bin, 'chat'), chat, 0o700);
  const pane = await tmux.newWindow();
  const titled = (title: string) => expect.poll(() => tmux.title(pane)).toBe(title);
  const shows = (text: string) => expect.poll(() => tmux.screen(pane)).toContain(text);
  function expectOnlyTheTask(calls: number) {
    expect(provider.calls()).toHaveLength(calls);
    for (const { request } of provider.calls()) {
      expect(request).toContain(TASK);
      expect(request).not.toMatch(/lighthouse|submarine|profile-instructions/);
    }
  }
  return { ...scene, pane, titled, shows, expectOnlyTheTask };
}

test.each(['chat', 'cd . && chat'])('%s has the terminal, and is titled from the prompt alone', async (command) => {
  const { sandbox, tmux, pane, titled, shows, expectOnlyTheTask } = await profileScene(command);
  await tmux.type(pane, `alera-titles launch p '${TASK}'; echo $? >~/status; echo Over and $((6 * 7))`);
  await titled('Model title');
  await shows(PROJECT);
  await tmux.keys(pane, 'C-c');
  await shows('Interrupted');
  expect(await tmux.cli(pane, 'regenerate')).toMatchObject({ exitCode: 0 });
  expectOnlyTheTask(2);

  await tmux.type(pane, 'quit');
  await titled('');
  await shows('Over and 42');
  expect(readFileSync(join(sandbox.home, 'status'), 'utf8')).toBe('7\n');
});

test('with no prompt, the title waits for what the user types', async () => {
  const { tmux, pane, titled, shows, expectOnlyTheTask } = await profileScene('chat');
  await tmux.type(pane, `alera-titles launch p`);
  await shows('Ready');
  await tmux.type(pane, TASK);
  await titled('Model title');
  expectOnlyTheTask(1);
});

test.each([TASK, ''])("an agent's own hook reports the whole first message (prompt: %j)", async (prompt) => {
  const { tmux, pane, titled, expectOnlyTheTask } = await profileScene('chat');
  const agent = await FakeAgent.launch(tmux, pane);
  await agent.start();
  await agent.prompt(commandLineOf({ command: 'chat' }, prompt, `${INSTRUCTIONS}. `.repeat(2000)).args[0]!);
  if (!prompt) await agent.prompt(TASK);
  await titled('Model title');
  expectOnlyTheTask(1);
});
