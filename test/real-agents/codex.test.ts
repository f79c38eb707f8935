import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { stringify } from 'smol-toml';
import { expect, test } from 'vitest';
import { codex as adapter } from '../../src/agents/codex/index.ts';
import { processes } from '../../src/system/processes.ts';
import { seesProc } from '../helpers/without-proc.ts';
import codex, { daemonPid, providerAt, writeConfig } from './clis/codex.ts';
import {
  askedApart,
  exits,
  filesHolding,
  FIRST_TITLE,
  firstTwoPrompts,
  headlessRuns,
  newConversation,
  runCommand,
  titlesAlone,
  tripwire,
  withoutOption,
} from './journey.ts';
import { Model } from './model.ts';
import { createStage } from './stage.ts';

/** Codex asks for a title of its own, as JSON. */
function namesThreads(model: Model, title = 'Its own title') {
  model.answer = ({ messages }) =>
    JSON.stringify(messages.at(-1)).includes('task title') ? { content: JSON.stringify({ title }) } : undefined;
}

async function codexStage() {
  const stage = await createStage(codex);
  namesThreads(stage.model);
  const threads = () =>
    readFileSync(join(stage.sandbox.home, '.codex/session_index.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  const clear = async (pane: string) => {
    await runCommand(stage, pane, '/clear');
    await stage.waitFor(pane, 'an empty page', async () => !(await stage.tmux.screen(pane)).includes('All done.'));
    await stage.shows(pane, codex.ready);
  };
  return { ...stage, threads, clear };
}

test.each([
  ['its daemon', []],
  ['--no-daemon', ['--no-daemon']],
])('Codex with %s, from the first prompt to /quit', async (_, flags) => {
  const stage = await codexStage();
  const { sandbox, model, tmux, waitFor, shows, named, tab, launch, submit, ask, threads, clear } = stage;
  // This model calls its tools directly, as the stand-in can.
  const args = [...flags, '--model', 'gpt-5.5'];
  const pane = await launch(codex, { args });
  const first = await firstTwoPrompts(stage, codex, pane, 4000);
  expect(daemonPid(sandbox) !== undefined).toBe(flags.length === 0);
  await shows(pane, /Its own title/);
  const [{ id }] = threads();

  const cmd = "codex exec --skip-git-repo-check 'Describe the billing module' </dev/null";
  model.callTool('exec_command', {
    cmd,
    login: false,
    sandbox_permissions: 'require_escalated',
    justification: 'Nested run',
  });
  await submit(pane, 'Ask a second instance');
  await shows(pane, /Yes, proceed/);
  await waitFor(pane, 'waiting', async () => (await tab(pane))?.state === 'waiting');
  expect((await tab(pane))!.activity).toContain('codex exec');
  await tmux.keys(pane, 'y');
  await waitFor(
    pane,
    'the nested run',
    async () => askedApart(model, 'billing module') && (await tab(pane))?.state === 'idle',
  );
  expect(await tab(pane)).toMatchObject({ title: FIRST_TITLE, conversationId: first.conversationId });

  await clear(pane);
  await newConversation(stage, pane);
  await runCommand(stage, pane, `/resume ${id}`);
  await shows(pane, /second instance/);
  await ask(pane, 'Carry on with the fix');
  await named(pane, FIRST_TITLE);

  await runCommand(stage, pane, '/rename Login loop');
  await waitFor(pane, 'the name', () => threads().at(-1).thread_name === 'Login loop');
  await ask(pane, 'Check it once more');
  await named(pane, 'Login loop');
  expect(await tab(pane)).toMatchObject({ source: 'manual' });
  await exits(stage, pane, '/quit');

  const other = await launch(codex, { args: ['resume', id, ...args] });
  await ask(other, 'Carry on in another pane');
  await named(other, 'Login loop');
  expect(await tab(pane)).toBeUndefined();
  expect(model.titleRequests).toHaveLength(2);
});

test.each(['in the first pane', 'in a pane since closed', 'outside the multiplexer'])(
  'three panes in one folder each get their own title, with the daemon started %s',
  async (where) => {
    const stage = await codexStage();
    const { sandbox, model, tmux, named, tab, launch, ask } = stage;
    if (where.startsWith('outside')) {
      // Without /proc, a server on a socket of its own is known only by our line in its config, which does this.
      if (!seesProc) await sandbox.watch(tmux.env());
      await execa(join(sandbox.bin, 'codex'), ['app-server', 'daemon', 'start'], {
        env: sandbox.env,
        extendEnv: false,
      });
    } else if (where.endsWith('closed')) {
      await tmux.run('kill-pane', '-t', await launch(codex));
    }
    const panes = [await launch(codex), await launch(codex), await launch(codex)] as const;
    const daemon = daemonPid(sandbox)!;
    const tasks = ['Backfill the orders table', 'Audit the staging certificates', 'Email the overdue invoices'];
    for (const index of [2, 0, 1]) {
      model.title = `Task number ${index}`;
      await ask(panes[index]!, tasks[index]!);
      await named(panes[index]!, model.title);
    }
    const titles = () => Promise.all(panes.map((pane) => tmux.title(pane)));
    expect(await titles()).toEqual(['Task number 0', 'Task number 1', 'Task number 2']);

    await exits(stage, panes[0], '/quit');
    expect(await titles()).toEqual(['', 'Task number 1', 'Task number 2']);
    expect(processes.inspect(daemon)).toBeDefined();

    const { conversationId } = (await tab(panes[1]))!;
    await runCommand(stage, panes[1], '/side What does this error mean');
    await stage.shows(panes[1], /│• All done/);
    expect(await tab(panes[1])).toMatchObject({ title: 'Task number 1', conversationId });
    expect(model.titleRequests).toHaveLength(3);
  },
);

test('the daemon: a paste that scrolls, the same prompt again, an interrupt, and a prompt as an argument', async () => {
  const stage = await codexStage();
  const { model, tmux, waitFor, shows, named, tab, launch, submit, ask, clear } = stage;
  const args = ['--model', 'gpt-5.5'];
  const [one, two] = [await launch(codex, { args }), await launch(codex, { args })];
  const log = Array.from({ length: 200 }, (_, line) => `build step ${line} failed with **status** 1`).join('\n');
  model.title = 'Failing build';
  await tmux.run('set-buffer', log, ';', 'paste-buffer', '-p', '-t', two);
  await shows(two, /Pasted/);
  await ask(two, ' what is wrong here');
  await named(two, 'Failing build');
  expect(await tmux.title(one)).toBe('');

  for (const [index, pane] of [two, two, one].entries()) {
    await waitFor(two, 'the turn to end', async () => (await tab(two))?.state === 'idle');
    if (pane === two) await clear(two);
    model.title = `Review number ${index}`;
    await submit(pane, 'Review the open changes');
    await named(pane, model.title);
  }
  expect(await tmux.title(two)).toBe('Review number 1');

  model.callTool('exec_command', { cmd: 'true', sandbox_permissions: 'require_escalated', justification: 'Ask' });
  await submit(two, 'Run something');
  await shows(two, /Yes, proceed/);
  await waitFor(two, 'waiting', async () => (await tab(two))?.state === 'waiting');
  await tmux.keys(two, 'Escape');
  await waitFor(two, 'the interrupt', async () => (await tab(two))?.state === 'idle');

  model.title = 'From the command line';
  await named(await launch(codex, { args: ['Audit the staging certificates'] }), model.title);
  expect(model.titleRequests).toHaveLength(5);
});

test("a title request has the daemon's account, a profile's endpoint, and is not sent where neither is sure", async () => {
  const { sandbox, model, named, launch, submit, tab } = await codexStage();
  const other = await Model.start(sandbox);
  namesThreads(other, 'Named by Codex');
  other.title = 'From the profile';
  const provider = providerAt(model.url);
  Object.assign(provider.model_providers['stand-in']!, { env_http_headers: { 'x-account': 'ACCOUNT' } });
  writeConfig(sandbox, model.url, provider);
  sandbox.write('.codex/work.config.toml', stringify(providerAt(other.url, 'work')));

  await launch(codex, { env: { ACCOUNT: 'daemon' } });
  const shared = await launch(codex, { env: { ACCOUNT: 'pane' } });
  await submit(shared, 'Audit the staging certificates');
  await named(shared, 'Model title');
  const posts = () => model.mock.getRequests().filter(({ method }) => method === 'POST');
  expect(new Set(posts().map(({ headers }) => headers['x-account']))).toEqual(new Set(['daemon']));

  const profile = await launch(codex, { args: ['--profile', 'work'] });
  await submit(profile, 'Backfill the orders table');
  await named(profile, 'From the profile');

  const overridden = await launch(codex, { args: ['-c', `model_providers.stand-in.base_url="${other.url}/v1"`] });
  await submit(overridden, 'Email the overdue invoices');
  await named(overridden, 'Named by Codex');
  expect(await tab(overridden)).toMatchObject({ source: 'generated' });
  expect(other.titleRequests).toHaveLength(1);
  expect(JSON.stringify(model.turns.concat(model.titleRequests))).not.toMatch(/orders table|invoices/);
});

test("hooks wait for the user's approval, and a name given before the first prompt holds", async () => {
  const stage = await codexStage();
  const { sandbox, model, tmux, waitFor, shows, named, submit, ask, threads } = stage;
  const problem = () => adapter.hookProblem!({ env: sandbox.env, hook: sandbox.managed.hook });
  writeConfig(sandbox, model.url, { hooks: {} });
  await sandbox.cli(['install', 'codex']);
  expect(problem()?.cause).toMatch(/not approved/);
  await tmux.type('%0', 'codex');
  await shows('%0', /Hooks need review/);
  // The dialog drops keys for a moment after it opens.
  await waitFor('%0', 'the choice', async () => {
    await tmux.keys('%0', '2');
    return (await tmux.screen('%0')).includes('› 2.');
  });
  await tmux.keys('%0', 'Enter');
  await waitFor('%0', 'the approval', () => problem() === undefined);
  await shows('%0', codex.ready);

  await submit('%0', '/rename Early name');
  await waitFor('%0', 'the name', () => existsSync(join(sandbox.home, '.codex/session_index.jsonl')) && threads());
  await ask('%0', 'Backfill the orders table');
  await named('%0', 'Early name');
  expect(model.titleRequests).toEqual([]);
  await headlessRuns(stage, 'codex exec --skip-git-repo-check PROMPT');
});

test('as a provider it starts no server or hook, uploads no file or skill and saves nothing, and has no laxer fallback', async () => {
  const stage = await codexStage();
  const { sandbox, model } = stage;
  const { command, tripped } = tripwire(sandbox);
  writeConfig(sandbox, model.url, { notify: [command], mcp_servers: { plain: { command }, 'with.dot': { command } } });
  sandbox.write('.codex/skills/audit/SKILL.md', '---\nname: audit\ndescription: Audits\n---\nA private file too.');
  await titlesAlone(stage, codex, 'with $audit');
  const newer = withoutOption(sandbox, codex, '--disable=goals');
  const refused = await sandbox.cli(['title', '--provider', 'codex'], { input: 'Plan the quarterly audit' });
  expect(refused.stderr).toContain('rejects the options that keep a title request safe');
  expect(newer.runs()).toBe(1);
  expect(tripped()).toBe(false);
  expect(existsSync(sandbox.state.inbox)).toBe(false);
  expect(filesHolding(sandbox.home, 'quarterly audit')).toEqual([]);
});

test.each([
  ['its daemon', []],
  ['--no-daemon', ['--no-daemon']],
])('with %s, /review is no rename, and /rename in a fork is one', async (_, flags) => {
  const stage = await codexStage();
  const { sandbox, model, shows, named, tab, launch, ask, clear, threads } = stage;
  const pane = await launch(codex, { args: [...flags, '--model', 'gpt-5.5'] });
  await ask(pane, 'Shrink the avatar uploads');
  await shows(pane, /Its own title/);
  await named(pane, 'Model title');
  await runCommand(stage, pane, '/review check the payment retries');
  await shows(pane, /Code review finished/);
  await expect.poll(() => tab(pane)).toMatchObject({ title: 'Model title', source: 'generated', state: 'idle' });

  await runCommand(stage, pane, '/fork');
  await shows(pane, /forked from/i);
  await ask(pane, 'Try it with WebP');
  await ask(pane, 'And compare the sizes');
  expect(await tab(pane), JSON.stringify(threads())).toMatchObject({ title: 'Model title', source: 'generated' });
  await runCommand(stage, pane, '/rename My fork');
  await expect.poll(() => threads().at(-1).thread_name).toBe('My fork');
  await ask(pane, 'Go on with it');
  await named(pane, 'My fork');

  await sandbox.cli(['reset', '--pane', pane]);
  await clear(pane);
  await expect.poll(async () => (await tab(pane))?.title).toBeNull();
  model.title = 'Session expiry review';
  await runCommand(stage, pane, '/review check the session expiry');
  await named(pane, model.title);
  expect(model.titleRequests).toHaveLength(2);
});
