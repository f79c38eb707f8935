import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import gemini from './clis/gemini.ts';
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

test('Gemini CLI, from the first prompt to /quit', async () => {
  const stage = await createStage(gemini);
  const { sandbox, model, tmux, waitFor, shows, named, tab, launch, submit, ask } = stage;
  const pane = await launch(gemini);
  const first = await firstTwoPrompts(stage, gemini, pane, 4000);
  const chats = join(sandbox.home, '.gemini/tmp/project/chats');
  const [transcript, ...others] = readdirSync(chats);
  expect(others).toEqual([]);
  const { sessionId } = JSON.parse(readFileSync(join(chats, transcript!), 'utf8').split('\n')[0]!);

  model.callTool('run_shell_command', { command: "gemini -p 'Describe the billing module'" });
  await submit(pane, 'Ask a second instance');
  await shows(pane, /Allow once/);
  await waitFor(pane, 'waiting', async () => (await tab(pane))?.state === 'waiting');
  expect((await tab(pane))!.activity).toContain('gemini -p');
  await tmux.keys(pane, 'Enter');
  await waitFor(
    pane,
    'the nested run',
    async () => askedApart(model, 'billing module') && (await tab(pane))?.state === 'idle',
  );
  expect(await tab(pane)).toMatchObject({ title: FIRST_TITLE, conversationId: first.conversationId });

  await runCommand(stage, pane, '/clear');
  await waitFor(pane, 'no title', async () => (await tmux.title(pane)) === '');
  await newConversation(stage, pane);

  await runCommand(stage, pane, '/resume');
  await shows(pane, /login page/);
  await tmux.keys(pane, 'Down');
  await shows(pane, /❯.*login page/);
  await tmux.keys(pane, 'Enter');
  await shows(pane, /second instance[^]*Type your message/);
  await ask(pane, 'Carry on with the fix');
  await named(pane, FIRST_TITLE);
  await exits(stage, pane, '/quit');

  await named(await launch(gemini, { args: ['--resume', sessionId] }), FIRST_TITLE);
  await headlessRuns(stage, 'gemini -p PROMPT', 'echo PROMPT | gemini');
  expect(model.titleRequests).toHaveLength(2);
});

test("a project's .env takes the title request where it took the prompt, without the text of a named file", async () => {
  const { sandbox, model, named, launch } = await createStage(gemini);
  const other = await Model.start(sandbox);
  other.title = 'From the project';
  sandbox.write('project/.env', `GEMINI_API_KEY=project-key\nGOOGLE_GEMINI_BASE_URL=${other.url}\n`);
  sandbox.write('project/orders.sql', 'the contents of a private file');
  await named(await launch(gemini, { args: ['-i', 'Paginate the query in @orders.sql please'] }), 'From the project');
  await expect.poll(() => other.heard('private file')).toBe(true);
  expect(JSON.stringify(other.titleRequests)).not.toContain('private file');
  expect(model.mock.getRequests()).toEqual([]);
});

test('as a provider it starts no server, uploads no file and keeps to its own folder, also in its fallback', async () => {
  const stage = await createStage(gemini);
  const { sandbox } = stage;
  const { command, tripped } = tripwire(sandbox);
  amendJson(join(sandbox.home, '.gemini/settings.json'), {
    mcpServers: { mine: { command } },
    tools: { discoveryCommand: command },
    hooks: { BeforeAgent: [{ hooks: [{ type: 'command', command }] }] },
    context: { includeDirectories: [sandbox.home] },
    output: { format: 'json' },
  });
  await titlesAlone(stage, gemini);
  const newer = withoutOption(sandbox, gemini, '--model');
  await titlesAlone(stage, gemini);
  expect(newer.runs()).toBe(2);
  expect(tripped()).toBe(false);
  const elsewhere = filesHolding(sandbox.home, 'quarterly audit').filter((file) => !file.includes('/tmp/gemini/'));
  expect(elsewhere).toEqual([]);
});
