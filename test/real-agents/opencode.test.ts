import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import opencode, { configFor, providerAt } from './clis/opencode.ts';
import opencode2 from './clis/opencode2.ts';
import { Model } from './model.ts';
import { createStage } from './stage.ts';

const CONFIG = '.config/opencode/opencode.json';

/** OpenCode asks for a title of its own too, in the only request that offers no tools. */
function namesItself(model: Model, title: () => string) {
  model.answer = ({ tools }) => (tools?.length ? undefined : { content: title() });
}

describe.each([
  { version: 1, cli: opencode, shell: 'bash', subAgent: ['task', 'subagent_type'] },
  { version: 2, cli: opencode2, shell: 'shell', subAgent: ['subagent', 'agent'] },
])('OpenCode $version', ({ cli, shell, subAgent: [delegate, kind] }) => {
  test('from the first prompt to /exit and back', async () => {
    const { sandbox, model, tmux, waitFor, shows, named, tab, launch, submit, ask } = await createStage(cli);
    let own = 'Derived first';
    namesItself(model, () => own);
    const pane = await launch(cli);
    const state = (wanted: string) => waitFor(pane, wanted, async () => (await tab(pane))?.state === wanted);
    await state('idle');

    model.title = 'Login redirect loop';
    model.hold();
    await submit(pane, 'The login page redirects in a loop after sign-in');
    await waitFor(pane, 'the reply', async () => (await tab(pane))?.activity === 'All done.');
    await shows(pane, /All done/);
    expect(await tab(pane)).toMatchObject({ agent: 'opencode', source: 'draft', status: 'generating', state: 'idle' });
    model.release();
    await named(pane, 'Login redirect loop');
    const first = (await tab(pane))!;
    expect(first.source).toBe('generated');
    expect(model.titleRequests[0]!.tools ?? []).toEqual([]);
    expect(JSON.stringify(model.titleRequests[0]).length).toBeLessThan(2500);

    await ask(pane, 'Now add a regression test');

    model.title = 'Release notes';
    own = 'Derived second';
    await submit(pane, '/new');
    await named(pane, cli.command);
    await ask(pane, 'Write the release notes for version two');
    await named(pane, 'Release notes');
    const options = { env: sandbox.env, extendEnv: false, cwd: sandbox.project };
    const listed = await execa(cli.command, ['session', 'list', '--format', 'json'], options);
    expect(JSON.parse(listed.stdout)).toHaveLength(2);

    model.title = 'Never shown';
    await submit(pane, '/sessions');
    await shows(pane, /Derived first[^]*delete/i);
    await tmux.keys(pane, 'Down', 'Enter');
    await named(pane, 'Login redirect loop');

    model.callTool(delegate!, { description: 'Find config', prompt: 'Look for the loader', [kind!]: 'general' });
    await ask(pane, 'Delegate the search');
    await waitFor(pane, 'the sub-agent', () =>
      model.turns.some(({ messages }) => /"user".*Look for the loader/.test(JSON.stringify(messages.at(-1)))),
    );
    // Version 2's service can be ahead of its screen, and so of the state. The parent's last request must not get the next tool.
    await shows(pane, /Find config[^]*All done/);
    await state('idle');

    const command = `${cli.command} run 'Describe the billing module' </dev/null`;
    model.callTool(shell, { command, description: 'Nested run' });
    await submit(pane, 'Ask a second instance');
    await state('waiting');
    await expect
      .poll(async () => (await tab(pane))?.activity)
      .toMatch(new RegExp(`^${shell}: .*run 'Describe the billing`));
    await shows(pane, /Allow once/);
    await tmux.keys(pane, 'Enter');
    await waitFor(pane, 'the nested run', () =>
      model.turns.some(({ messages }) => /"user".*billing module/.test(JSON.stringify(messages.at(-1)))),
    );
    await state('idle');
    expect(await tab(pane)).toMatchObject({ title: 'Login redirect loop', conversationId: first.conversationId });

    await submit(pane, '/fork');
    await shows(pane, /Full session/);
    await tmux.keys(pane, 'Enter');
    await waitFor(pane, 'the fork', async () => (await tab(pane))?.conversationId !== first.conversationId);
    expect(await tab(pane)).toMatchObject({ title: 'Login redirect loop', source: 'generated' });

    await tmux.keys(pane, 'C-r');
    await shows(pane, /Rename session/i);
    await tmux.keys(pane, 'C-e', 'C-u');
    await submit(pane, 'My own name');
    await named(pane, 'My own name');
    expect(await tab(pane)).toMatchObject({ source: 'manual' });

    await submit(pane, '/exit');
    await named(pane, 'sh');
    await launch(cli, { pane, args: ['-c'] });
    await named(pane, 'My own name');
    expect(model.titleRequests).toHaveLength(2);
    expect(sandbox.log()).toBe('');
  });

  test('a conversation that opens with /review is titled from what was typed', async () => {
    const { model, named, launch, submit } = await createStage(cli);
    const pane = await launch(cli);
    await submit(pane, '/review the login branch');
    await named(pane, 'Model title');
    expect(JSON.stringify(model.titleRequests)).toContain('Review the login branch');
  });

  test("the title is asked of the conversation's model, not of the default one", async () => {
    const { sandbox, model, named, launch } = await createStage(cli);
    const other = await Model.start(sandbox);
    const provider = { mock: providerAt(model), other: providerAt(other) };
    sandbox.write(CONFIG, JSON.stringify({ ...configFor(model), provider }));
    sandbox.write('project/opencode.json', JSON.stringify({ model: 'other/mock' }));
    other.title = 'From the other vendor';
    await named(await launch(cli, { args: ['--prompt', 'Backfill the orders table'] }), 'From the other vendor');
    expect(model.titleRequests).toEqual([]);
  });

  test("where a project chooses the endpoint, OpenCode's own title is taken and no call is made", async () => {
    const { sandbox, model, named, launch, submit } = await createStage(cli);
    const projectModel = await Model.start(sandbox);
    namesItself(projectModel, () => 'Orders backfill');
    sandbox.write('project/opencode.json', JSON.stringify({ provider: { mock: providerAt(projectModel) } }));
    const pane = await launch(cli);
    await submit(pane, 'Backfill the orders table');
    await named(pane, 'Orders backfill');
    expect(model.mock.getRequests().filter(({ method }) => method === 'POST')).toEqual([]);
    expect(projectModel.titleRequests).toEqual([]);
  });
});

test('OpenCode 1: two panes attached to one server each get their own title', async () => {
  const { model, tmux, shows, named, tab, launch, submit } = await createStage(opencode);
  const server = await launch({ ...opencode, ready: /listening/ }, { args: ['serve', '--port', '4096'] });
  const url = /http:\S+/.exec(await tmux.screen(server))![0];
  const panes = [await launch(opencode, { args: ['attach', url] }), await launch(opencode, { args: ['attach', url] })];
  for (const [index, pane] of panes.entries()) {
    namesItself(model, () => `Own title ${index}`);
    await submit(pane, `Fix the flaky test number ${index}`);
    await shows(pane, /All done/);
    await named(pane, `Own title ${index}`);
  }
  await named(panes[0]!, 'Own title 0');
  expect(await tab(server)).toBeUndefined();
  expect(model.titleRequests).toEqual([]);
});

test('OpenCode 1: as a provider it starts no MCP server and uploads no file', async () => {
  const { sandbox, model } = await createStage(opencode);
  const marker = join(sandbox.home, 'mcp-started');
  const mcp = { marker: { type: 'local', command: ['touch', marker] } };
  sandbox.write(CONFIG, JSON.stringify({ ...configFor(model), mcp }));
  const file = sandbox.write('notes.txt', 'the contents of a private file');
  const result = await sandbox.cli(['title', '--provider', 'opencode'], { input: `Summarise @${file} for me` });
  expect(result).toMatchObject({ stdout: 'Model title', stderr: '' });
  expect(JSON.stringify(model.titleRequests)).not.toContain('private file');
  expect(existsSync(marker)).toBe(false);
});

test('OpenCode 2: two panes on the shared service each get their own title', async () => {
  const { sandbox, model, named, launch, submit } = await createStage(opencode2);
  const title = () => sandbox.cli(['title', '--provider', 'opencode'], { input: 'Backfill the orders table' });
  expect((await title()).stderr).toContain('opencode service start');

  const panes = [await launch(opencode2), await launch(opencode2)];
  for (const index of [1, 0]) {
    model.title = `Flaky test number ${index}`;
    await submit(panes[index]!, `Please repair the build step ${index}`);
    await named(panes[index]!, model.title);
  }
  await named(panes[1]!, 'Flaky test number 1');
  expect(model.titleRequests).toHaveLength(2);
  expect((await title()).stdout).toBe(model.title);
});

test('OpenCode 2: a name that the model gives is no rename', async () => {
  const { model, shows, named, tab, launch, ask } = await createStage(opencode2);
  const pane = await launch(opencode2);
  await ask(pane, 'Backfill the orders table');
  await named(pane, 'Model title');
  model.callTool('execute', { code: 'return await tools.opencode.session_rename({ title: "Named by the model" })' });
  await ask(pane, 'Give this session a better name');
  await shows(pane, /^\s*Named by the model/);
  await ask(pane, 'Now add a regression test');
  expect(await tab(pane)).toMatchObject({ title: 'Model title', source: 'generated' });
});

test('OpenCode 2: with a private server, its own title is taken', async () => {
  const { model, named, launch, submit } = await createStage(opencode2);
  namesItself(model, () => 'Orders backfill');
  const pane = await launch(opencode2, { args: ['--standalone'] });
  await submit(pane, 'Backfill the orders table');
  await named(pane, 'Orders backfill');
  expect(model.titleRequests).toEqual([]);
});
