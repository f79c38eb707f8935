import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import qwen from './clis/qwen.ts';
import {
  amendJson,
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

test('Qwen Code, from the first prompt to /quit', async () => {
  const stage = await createStage(qwen);
  const { sandbox, model, tmux, waitFor, shows, named, tab, launch, submit, ask } = stage;
  const pane = await launch(qwen);
  const first = await firstTwoPrompts(stage, qwen, pane, 12_000);
  const [transcript, ...others] = readdirSync(join(sandbox.home, '.qwen/projects'), {
    recursive: true,
    encoding: 'utf8',
  }).filter((file) => file.endsWith('.jsonl'));
  expect(others).toEqual([]);
  const id = /([^/]+)\.jsonl$/.exec(transcript!)![1]!;

  model.callTool('run_shell_command', { command: "qwen 'Describe the billing module'", is_background: false });
  await submit(pane, 'Ask a second instance');
  await shows(pane, /allow once/i);
  await waitFor(pane, 'waiting', async () => (await tab(pane))?.state === 'waiting');
  expect((await tab(pane))!.activity).toContain('billing module');
  await tmux.keys(pane, 'Enter');
  await waitFor(
    pane,
    'the nested run',
    async () => askedApart(model, 'billing module') && (await tab(pane))?.state === 'idle',
  );
  model.callTool('agent', { description: 'Find config', prompt: 'Look for the loader', run_in_background: false });
  await ask(pane, 'Delegate the search');
  expect(askedApart(model, 'Look for the loader')).toBe(true);
  expect(await tab(pane)).toMatchObject({ title: FIRST_TITLE, conversationId: first.conversationId });

  await runCommand(stage, pane, '/clear');
  await waitFor(pane, 'no title', async () => (await tmux.title(pane)) === '');
  // The title goes while Qwen is still clearing, and Qwen drops what is typed until its input box is back.
  await waitFor(pane, 'the cleared screen', async () => {
    const screen = await tmux.screen(pane);
    return !screen.includes('Delegate the search') && qwen.ready.test(screen);
  });
  await newConversation(stage, pane);
  await runCommand(stage, pane, `/resume ${id}`);
  await named(pane, FIRST_TITLE);
  await shows(pane, /Delegate the search/);
  await ask(pane, 'Carry on with the fix');

  await runCommand(stage, pane, '/rename Login loop');
  await shows(pane, /renamed/i);
  await ask(pane, 'Check it once more');
  await named(pane, 'Login loop');
  expect(await tab(pane)).toMatchObject({ source: 'manual' });
  await exits(stage, pane, '/quit');

  await named(await launch(qwen, { args: ['--resume', id] }), 'Login loop');
  await headlessRuns(stage, 'qwen PROMPT', 'echo PROMPT | qwen');
  expect(model.titleRequests).toHaveLength(2);
});

test("the title request goes to the session's own model, or a project's .env, and nowhere when a project's settings choose", async () => {
  const { sandbox, model, waitFor, named, launch, submit, tab } = await createStage(qwen);
  const other = await Model.start(sandbox);
  const settings = join(sandbox.home, '.qwen/settings.json');
  const listed = (id: string, { url }: Model) => ({ id, baseUrl: `${url}/v1`, envKey: 'LISTED_KEY' });
  amendJson(settings, {
    env: { LISTED_KEY: 'dummy-key' },
    modelProviders: { openai: [listed('stand-in', model), listed('local', other)] },
  });
  other.title = 'From the local model';
  const local = await launch(qwen, { args: ['--model', 'local'] });
  await submit(local, 'Backfill the orders table');
  await named(local, other.title);

  amendJson(settings, { modelProviders: undefined });
  sandbox.write('project/.env', `OPENAI_BASE_URL=${other.url}/v1\nOPENAI_API_KEY=project-key\n`);
  other.title = 'From the project';
  const dotenv = await launch(qwen);
  await submit(dotenv, 'Audit the staging certificates');
  await named(dotenv, other.title);

  sandbox.write('project/.env', '');
  sandbox.write('project/.qwen/settings.json', JSON.stringify({ security: { auth: { baseUrl: `${other.url}/v1` } } }));
  const own = await launch(qwen);
  await submit(own, 'Email the overdue invoices');
  await waitFor(own, 'the job to end', async () => other.heard('invoices') && (await tab(own))?.status === 'idle');
  expect(await tab(own)).toMatchObject({ source: 'draft' });
  expect(other.titleRequests).toHaveLength(2);
  expect(model.mock.getRequests().filter(({ method }) => method === 'POST')).toEqual([]);
});

test('as a provider it starts no server or hook, uploads no file and saves nothing, and has no laxer fallback', async () => {
  const stage = await createStage(qwen);
  const { sandbox } = stage;
  const { command, tripped } = tripwire(sandbox);
  amendJson(join(sandbox.home, '.qwen/settings.json'), {
    mcpServers: { mine: { command } },
    hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command }] }] },
  });
  await titlesAlone(stage, qwen);
  const newer = withoutOption(sandbox, qwen, '--exclude-tools');
  const refused = await sandbox.cli(['title', '--provider', 'qwen'], { input: 'Plan the quarterly audit' });
  expect(refused.stderr).toContain('rejects the options that keep a title request safe');
  expect(newer.runs()).toBe(1);
  expect(tripped()).toBe(false);
  expect(filesHolding(sandbox.home, 'quarterly audit')).toEqual([]);
});
