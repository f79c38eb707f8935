import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import pi from './clis/pi.ts';
import { Model } from './model.ts';
import { createStage } from './stage.ts';

test('Pi, from the first prompt to /quit and back', async () => {
  const { sandbox, model, tmux, waitFor, shows, named, tab, launch, submit, ask } = await createStage(pi);
  const pane = await launch(pi);
  const sessions = () => readdirSync(join(sandbox.home, '.pi/agent/sessions'), { recursive: true, encoding: 'utf8' });

  model.title = 'Login redirect loop';
  model.hold();
  await ask(pane, 'The login page redirects in a loop after sign-in');
  expect(await tab(pane)).toMatchObject({ agent: 'pi', source: 'draft', status: 'generating' });
  await expect.poll(async () => (await tab(pane))?.activity).toBe('All done.');
  model.release();
  await named(pane, 'Login redirect loop');
  const first = (await tab(pane))!;
  expect(model.titleRequests[0]!.tools ?? []).toEqual([]);
  expect(JSON.stringify(model.titleRequests[0]).length).toBeLessThan(2000);
  expect(sessions().filter((name) => name.endsWith('.jsonl'))).toHaveLength(1);

  await ask(pane, 'Now add a regression test');

  model.title = 'Release notes';
  await submit(pane, '/new');
  await named(pane, 'pi');
  await ask(pane, 'Write the release notes for version two');
  await named(pane, 'Release notes');

  model.title = 'Never shown';
  await submit(pane, '/resume');
  await shows(pane, /The login page redirects/);
  await tmux.keys(pane, 'Down', 'Enter');
  await named(pane, 'Login redirect loop');

  model.callTool('bash', { command: "pi -p 'Describe the billing module' </dev/null" });
  await ask(pane, 'Ask a second instance');
  const nested = () =>
    model.turns.some(({ messages }) => messages.length <= 2 && /billing/.test(JSON.stringify(messages)));
  await waitFor(pane, 'the nested run', nested);
  await waitFor(pane, 'the turn', async () => (await tab(pane))?.state === 'idle');
  expect(await tab(pane)).toMatchObject({ title: 'Login redirect loop', conversationId: first.conversationId });

  await submit(pane, '/clone');
  await waitFor(pane, 'the fork', async () => (await tab(pane))?.conversationId !== first.conversationId);
  expect(await tab(pane)).toMatchObject({ title: 'Login redirect loop' });

  await submit(pane, '/name My own name');
  await named(pane, 'My own name');
  expect(await tab(pane)).toMatchObject({ source: 'manual' });

  await submit(pane, '/quit');
  await named(pane, 'sh');
  await launch(pi, { pane, args: ['-c'] });
  await named(pane, 'My own name');
  expect(model.titleRequests).toHaveLength(2);
  expect(sandbox.log()).toBe('');
});

test("the title is asked of the conversation's model, not of Pi's default one", async () => {
  const { sandbox, model, named, launch } = await createStage(pi);
  const other = await Model.start(sandbox);
  const file = join(sandbox.home, '.pi/agent/models.json');
  const { mock } = JSON.parse(readFileSync(file, 'utf8')).providers;
  sandbox.write(file, JSON.stringify({ providers: { mock, other: { ...mock, baseUrl: `${other.url}/v1` } } }));
  other.title = 'From the other vendor';

  const pane = await launch(pi, { args: ['--model', 'other/mock', 'Backfill the orders table'] });
  await named(pane, 'From the other vendor');
  expect(model.mock.getRequests()).toEqual([]);
});

test("with an extension's endpoint no call is made, and an extension's name is no rename", async () => {
  const { sandbox, model, launch, waitFor, shows, tab, submit } = await createStage(pi);
  const proxy = await Model.start(sandbox);
  sandbox.write(
    '.pi/agent/extensions/other.js',
    `export default (pi) => {
      pi.registerProvider('mock', { baseUrl: '${proxy.url}/v1' });
      pi.on('agent_end', () => pi.setSessionName('Derived name'));
    };`,
  );
  const pane = await launch(pi);
  await submit(pane, 'Backfill the orders table');
  await shows(pane, /Derived name/);
  await waitFor(pane, 'the end of the job', async () => (await tab(pane))?.status === 'idle');
  expect((await tab(pane))?.source).toMatch(/draft|generated/);
  expect(proxy.heard('orders table')).toBe(true);
  expect(model.mock.getRequests()).toEqual([]);
});

test('with the shell hook as well, Pi is still titled once, from its prompt', async () => {
  const { sandbox, model, tmux, named, launch, ask, submit } = await createStage(pi);
  await sandbox.cli(['install', 'bash']);
  const pane = await launch(pi, { pane: await tmux.newWindow('exec bash') });
  await ask(pane, 'Backfill the orders table');
  await named(pane, 'Model title');
  await submit(pane, '/quit');
  await named(pane, 'bash');
  expect(model.titleRequests).toHaveLength(1);
  expect(JSON.stringify(model.titleRequests)).toContain('<first_prompt>');
});

test('as a provider, Pi uploads no file that a prompt names', async () => {
  const { sandbox, model } = await createStage(pi);
  const file = sandbox.write('notes.txt', 'the contents of a private file');
  const result = await sandbox.cli(['title', '--provider', 'pi'], { input: `@${file} needs a summary` });
  expect(result.stdout).toBe('Model title');
  expect(JSON.stringify(model.titleRequests)).not.toContain('private file');
});

test('a name given at launch shows', async () => {
  const { named, launch } = await createStage(pi);
  await named(await launch(pi, { args: ['--name', 'billing-work'] }), 'billing-work');
});
