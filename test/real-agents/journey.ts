// Steps that are the same for several agents.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { readJson } from '../../src/agents/shared/config-files.ts';
import { processes } from '../../src/system/processes.ts';
import type { Sandbox } from '../helpers/sandbox.ts';
import type { Model } from './model.ts';
import type { RealCli } from './real-cli.ts';
import type { createStage } from './stage.ts';

type Stage = Awaited<ReturnType<typeof createStage>>;

export const FIRST_TITLE = 'Login redirect loop';

/** A draft, then the title from one small call that offers no tools, which a second prompt does not repeat. */
export async function firstTwoPrompts(
  { model, tmux, tab, named, ask }: Stage,
  cli: RealCli,
  pane: string,
  bytes: number,
) {
  model.title = FIRST_TITLE;
  model.hold();
  await ask(pane, 'The login page redirects in a loop after sign-in');
  expect(await tab(pane)).toMatchObject({ agent: cli.agent, source: 'draft', status: 'generating' });
  await expect.poll(() => tmux.windowName(pane)).toMatch(/login/i);
  model.release();
  await named(pane, FIRST_TITLE);
  expect(model.titleRequests[0]!.tools ?? []).toEqual([]);
  expect(Number(titleCalls(model)[0]!.headers['content-length'])).toBeLessThan(bytes);

  await ask(pane, 'Now add a regression test');
  await expect.poll(() => tab(pane)).toMatchObject({ title: FIRST_TITLE, source: 'generated', activity: 'All done.' });
  expect(model.titleRequests).toHaveLength(1);
  return (await tab(pane))!;
}

export async function newConversation({ model, named, ask }: Stage, pane: string) {
  model.title = 'Release notes';
  await ask(pane, 'Write the release notes for version two');
  await named(pane, 'Release notes');
  model.title = 'Never shown';
}

/** A turn's last hook comes before the agent is done with it, and until then commands are refused. */
export async function runCommand({ tmux, waitFor, submit }: Stage, pane: string, command: string) {
  await waitFor(
    pane,
    'the agent to be ready',
    async () => !/esc (to )?(cancel|interrupt)/i.test(await tmux.screen(pane)),
  );
  await submit(pane, command);
}

export async function exits(stage: Stage, pane: string, command: string) {
  const { sandbox, tmux, waitFor, tab } = stage;
  await runCommand(stage, pane, command);
  const shown = () => tmux.format(pane, '#{@alera_title}|#{@alera_state}|#{window_name}|#{pane_current_command}');
  await waitFor(pane, "the shell's own name", async () => /^\|\|(sh|bash)\|\1$/.test(await shown()));
  expect(await tab(pane)).toBeUndefined();
  expect(sandbox.log()).toBe('');
}

/** Each shell line is a run that answers and exits. The pane shows nothing, also while the run lasts. */
export async function headlessRuns({ sandbox, model, tmux, waitFor, shows }: Stage, ...lines: string[]) {
  const pane = await tmux.newWindow();
  const calls = model.titleRequests.length;
  const { answer } = model;
  for (const [index, line] of lines.entries()) {
    const prompt = `Describe billing module number ${index}`;
    let finish = () => {};
    const held = new Promise<{ content: string }>((resolve) => (finish = () => resolve({ content: 'All done.' })));
    model.answer = () => held as never;
    await tmux.type(pane, `clear; ${line.replace('PROMPT', `'${prompt}'`)}; echo finished $?`);
    await waitFor(pane, 'the headless run', () => model.heard(prompt));
    const listed = await sandbox.tabs().finally(finish);
    expect(listed.filter((each) => each.pane === pane)).toEqual([]);
    await shows(pane, /finished 0/);
  }
  model.answer = answer;
  expect(model.titleRequests).toHaveLength(calls);
}

/** Whether a run other than the pane's own conversation, which has heard `outer`, has asked the model this. */
export function askedApart(model: Model, text: string, outer = 'redirects in a loop') {
  return model.turns.some(({ messages }) => {
    const said = JSON.stringify(messages);
    return said.includes(text) && !said.includes(outer);
  });
}

function titleCalls(model: Model) {
  return model.mock.getRequests().filter(({ body }) => JSON.stringify(body).includes('You name terminal tabs'));
}

/** A command for an MCP server or a hook, which only notes that it was run. */
export function tripwire(sandbox: Sandbox) {
  const mark = join(sandbox.root, 'tripped');
  const command = sandbox.write(join(sandbox.root, 'tripwire'), `#!/bin/sh\n: >${mark}\n`, 0o755);
  return { command, tripped: () => existsSync(mark) };
}

export function amendJson(file: string, more: object) {
  writeFileSync(file, JSON.stringify({ ...readJson(file), ...more }));
}

export function filesHolding(folder: string, text: string) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !/\/(packages|\.cache)\//.test(`${entry.parentPath}/`))
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((file) => readFileSync(file).includes(text));
}

/** `title --provider`, with a prompt that names a private file. No process has the prompt among its arguments. */
export async function titlesAlone({ sandbox, model, waitFor }: Stage, cli: RealCli, more = '') {
  const file = sandbox.write('notes.txt', 'the contents of a private file');
  const before = model.titleRequests.length;
  model.hold();
  const input = `Summarise @${file} for the quarterly audit ${more}`;
  let ended = false;
  const run = sandbox.cli(['title', '--provider', cli.agent], { input }).finally(() => (ended = true));
  await waitFor('%0', 'the call', () => ended || model.titleRequests.length > before);
  const commandLines = readdirSync('/proc').map((name) => processes.inspect(Number(name))?.argv.join(' '));
  model.release();
  expect(await run).toMatchObject({ stdout: model.title, stderr: '' });
  expect(commandLines.filter((line) => line?.includes(input.slice(0, -more.length || undefined)))).toEqual([]);
  expect(model.titleRequests).toHaveLength(before + 1);
  expect(JSON.stringify(model.titleRequests)).toContain('quarterly audit');
  expect(JSON.stringify(model.titleRequests)).not.toContain('private file');
}

/** Makes the CLI one that no longer knows this option. */
export function withoutOption(sandbox: Sandbox, cli: RealCli, option: string) {
  const folder = join(sandbox.root, 'newer');
  const script = `#!/bin/sh
for each; do shift; case $each in ${option}*) set -- "$@" --long-gone ;; *) set -- "$@" "$each" ;; esac; done
echo >>${folder}/runs
exec ${join(sandbox.bin, cli.command)} "$@"
`;
  sandbox.write(join(folder, cli.command), script, 0o755);
  sandbox.env.PATH = `${folder}:${sandbox.env.PATH}`;
  return { runs: () => readFileSync(join(folder, 'runs'), 'utf8').length };
}
