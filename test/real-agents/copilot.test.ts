import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seesProc } from '../helpers/without-proc.ts';
import copilot from './clis/copilot.ts';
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
import { createStage } from './stage.ts';

const SUB_AGENT = {
  name: 'search',
  description: 'Find config',
  prompt: 'Look for the loader',
  agent_type: 'general-purpose',
  mode: 'sync',
};

test('Copilot CLI, from the first prompt to /exit', async () => {
  const stage = await createStage(copilot);
  const { sandbox, model, tmux, waitFor, shows, named, tab, launch, submit, ask } = stage;
  const pane = await launch(copilot, { args: ['--model', 'chosen'] });
  const heading = (text: RegExp) => waitFor(pane, String(text), async () => text.test(await tmux.format(pane, '#T')));
  const first = await firstTwoPrompts(stage, copilot, pane, 10_000);
  expect(model.titleRequests[0]!.model).toBe('chosen');
  const [id, ...others] = readdirSync(join(sandbox.home, '.copilot/session-state')).filter((name) => name[0] !== '.');
  expect(others).toEqual([]);

  // Copilot keeps its endpoint from the commands that it runs.
  const command = `COPILOT_OFFLINE=true COPILOT_PROVIDER_BASE_URL=${model.url}/v1 copilot -p 'Describe the billing module'`;
  model.callTool('bash', { command, description: 'Nested run' });
  await submit(pane, 'Ask a second instance');
  await shows(pane, /1\. Yes/);
  await waitFor(pane, 'waiting', async () => (await tab(pane))?.state === 'waiting');
  expect((await tab(pane))!.activity).toMatch(/^bash: COPILOT/);
  await tmux.keys(pane, 'Enter');
  await waitFor(
    pane,
    'the nested run',
    async () => askedApart(model, 'billing module') && (await tab(pane))?.state === 'idle',
  );
  model.callTool('task', SUB_AGENT);
  await ask(pane, 'Delegate the search');
  expect(askedApart(model, 'Look for the loader')).toBe(true);
  expect(await tab(pane)).toMatchObject({ title: FIRST_TITLE, conversationId: first.conversationId });

  await runCommand(stage, pane, '/new');
  await heading(/^GitHub Copilot/);
  await newConversation(stage, pane);
  await runCommand(stage, pane, `/resume ${id}`);
  await heading(/login page/);
  await ask(pane, 'Carry on with the fix');
  await named(pane, FIRST_TITLE);

  await runCommand(stage, pane, '/fork');
  await heading(/fork/);
  await ask(pane, 'Try another way');
  expect(await tab(pane)).toMatchObject({ title: FIRST_TITLE, source: 'generated' });
  expect((await tab(pane))!.conversationId).not.toBe(first.conversationId);
  await runCommand(stage, pane, '/rename Login: mine');
  await heading(/mine/);
  await ask(pane, 'Check it once more');
  await named(pane, 'Login: mine');
  await tmux.run('kill-pane', '-t', pane);

  const other = await launch(copilot, { args: [`--resume=${id}`] });
  await ask(other, 'Carry on in another pane');
  await named(other, FIRST_TITLE);
  await exits(stage, other, '/exit');
  await headlessRuns(stage, 'copilot -p PROMPT', 'echo PROMPT | copilot');
  expect(model.titleRequests).toHaveLength(2);
});

test.for(['alone', 'beside its own'])("running Claude's hooks %s, it is credited once", async (how, { skip }) => {
  skip(!seesProc && how === 'alone', "without /proc, a model's title needs the agent's own hooks");
  const stage = await createStage(copilot);
  const { sandbox, model, launch, ask, tab } = stage;
  await sandbox.cli(['install', 'claude']);
  sandbox.write('project/.claude/settings.json', readFileSync(join(sandbox.home, '.claude/settings.json')));
  if (how === 'alone') await sandbox.cli(['uninstall', 'copilot']);
  const pane = await launch(copilot);
  const { conversationId } = await firstTwoPrompts(stage, copilot, pane, 10_000);
  model.callTool('task', SUB_AGENT);
  await ask(pane, 'Delegate the search');
  expect(askedApart(model, 'Look for the loader')).toBe(true);
  expect(await tab(pane)).toMatchObject({ agent: 'copilot', title: FIRST_TITLE, conversationId });
  expect(model.titleRequests).toHaveLength(1);
});

test('as a provider it starts no server or hook, uploads no file and saves nothing, also in its fallback', async () => {
  const stage = await createStage(copilot);
  const { sandbox } = stage;
  const { command, tripped } = tripwire(sandbox);
  const servers = { mcpServers: { mine: { type: 'local', command, args: [], tools: ['*'] } } };
  for (const file of ['.copilot/mcp-config.json', '.mcp.json']) sandbox.write(file, JSON.stringify(servers));
  const hooks = { userPromptSubmitted: [{ type: 'command', bash: command }] };
  sandbox.write('.copilot/settings.json', JSON.stringify({ hooks }));
  sandbox.env.COPILOT_ALLOW_ALL = 'true';
  await titlesAlone(stage, copilot);
  const newer = withoutOption(sandbox, copilot, '--no-remote-export');
  await titlesAlone(stage, copilot);
  expect(newer.runs()).toBe(2);
  expect(tripped()).toBe(false);
  expect(filesHolding(sandbox.home, 'quarterly audit')).toEqual([]);
});

test('a name given at launch shows with the first prompt', async () => {
  const { named, launch } = await createStage(copilot);
  const args = ['--name', 'billing-work', '-i', 'Backfill the orders table'];
  await named(await launch(copilot, { args }), 'billing-work');
});
