import { mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import claude from './clis/claude.ts';
import { amendJson } from './journey.ts';
import { Model } from './model.ts';
import { createStage } from './stage.ts';

test('Claude Code, from the first prompt to /exit', async () => {
  const { sandbox, model, tmux, waitFor, shows, named, tab, launch, submit, ask } = await createStage(claude);
  const pane = await launch(claude, { pane: '%0', args: ['--permission-mode', 'manual'] });

  // First prompt: a draft, then the title, with one small call that offers no tools.
  model.title = 'Login redirect loop';
  model.hold();
  await ask(pane, 'The login page redirects in a loop after sign-in');
  expect(await tab(pane)).toMatchObject({ agent: 'claude', source: 'draft', status: 'generating' });
  expect(await tmux.windowName(pane)).toMatch(/login/i);
  model.release();
  await named(pane, 'Login redirect loop');
  const first = (await tab(pane))!;
  expect(model.titleRequests[0]!.tools ?? []).toEqual([]);
  const sent = model.mock
    .getRequests()
    .find(({ body }) => JSON.stringify(body) === JSON.stringify(model.titleRequests[0]));
  expect(Number(sent!.headers['content-length'])).toBeLessThan(4000);
  const projects = join(sandbox.home, '.claude/projects');
  expect(readdirSync(projects)).toHaveLength(1);
  const [transcript] = readdirSync(join(projects, readdirSync(projects)[0]!)).filter((name) => name.endsWith('.jsonl'));

  await ask(pane, 'Now add a regression test');
  expect(model.titleRequests).toHaveLength(1);

  model.title = 'Release notes';
  await submit(pane, '/clear');
  await named(pane, 'claude');
  await ask(pane, 'Write the release notes for version two');
  await named(pane, 'Release notes');

  model.title = 'Never shown';
  await submit(pane, `/resume ${transcript!.replace('.jsonl', '')}`);
  await named(pane, 'Login redirect loop');

  await submit(pane, '/compact');
  await shows(pane, /Compacted/);

  model.callTool('Agent', {
    description: 'Find config',
    prompt: 'Look for the loader',
    subagent_type: 'general-purpose',
  });
  await ask(pane, 'Delegate the search');
  await shows(pane, /"Find config" finished[^]*All done/);

  model.callTool('Bash', { command: "claude -p 'Describe the billing module'", description: 'Nested run' });
  await ask(pane, 'Ask a second instance');
  const nested = () =>
    model.turns.some(
      ({ messages }) =>
        !JSON.stringify(messages).includes('second instance') && JSON.stringify(messages).includes('billing module'),
    );
  await waitFor(pane, 'the nested run', nested);
  expect(await tab(pane)).toMatchObject({ title: 'Login redirect loop', conversationId: first.conversationId });
  expect(model.titleRequests).toHaveLength(2);

  // A rename while the title is on its way wins.
  model.title = 'Billing export';
  model.hold();
  await submit(pane, '/clear');
  await named(pane, 'claude');
  await ask(pane, 'Email the overdue invoices');
  await waitFor(pane, 'the call', () => model.titleRequests.length === 3);
  await tmux.run('rename-window', '-t', pane, 'mine');
  model.release();
  await waitFor(pane, 'the title', async () => (await tmux.title(pane)) === 'Billing export');
  expect(await tmux.windowName(pane)).toBe('mine');

  model.title = 'Invoice CSV export';
  model.hold();
  const client = await tmux.attach();
  await client.keys('C-b', await tmux.regenerateKey());
  await expect.poll(client.screen).toContain('Generating title…');
  model.release();
  await named(pane, 'Invoice CSV export');
  await expect.poll(client.screen).toContain('Title: Invoice CSV export');

  await submit(pane, '/exit');
  await named(pane, 'mine');
  await expect.poll(() => tmux.title(pane)).toBe('');
  expect(model.titleRequests).toHaveLength(4);
  expect(sandbox.log()).toBe('');
});

test('two panes with different accounts each reach their own endpoint', async () => {
  const { sandbox, model, named, launch, submit } = await createStage(claude);
  const other = await Model.start(sandbox);
  const folder = join(sandbox.home, 'second-account');
  sandbox.write(join(folder, '.claude.json'), readFileSync(join(sandbox.home, '.claude.json')));
  sandbox.write(join(folder, 'settings.json'), JSON.stringify({ env: { ANTHROPIC_BASE_URL: other.url } }));
  await sandbox.cli(['install', 'claude'], { env: { CLAUDE_CONFIG_DIR: folder } });
  model.title = 'From the first server';
  other.title = 'From the second server';

  const first = await launch(claude);
  const second = await launch(claude, { env: { CLAUDE_CONFIG_DIR: folder } });
  await submit(first, 'Audit the staging certificates');
  await submit(second, 'Backfill the orders table');
  await named(first, 'From the first server');
  await named(second, 'From the second server');
  expect(JSON.stringify(model.mock.getRequests())).not.toContain('orders table');
  expect(JSON.stringify(other.mock.getRequests())).not.toContain('staging certificates');
});

test("where a project chooses the endpoint, Claude's own title is taken and no call is made", async () => {
  const { sandbox, model, named, launch, submit, tab } = await createStage(claude);
  const projectModel = await Model.start(sandbox);
  projectModel.answer = ({ tools }) => (tools?.length ? undefined : { content: '{"title":"Orders backfill"}' });
  sandbox.write('project/.claude/settings.json', JSON.stringify({ env: { ANTHROPIC_BASE_URL: projectModel.url } }));

  const pane = await launch(claude);
  await submit(pane, 'Backfill the orders table');
  await named(pane, 'Orders backfill');
  expect(await tab(pane)).toMatchObject({ source: 'generated' });
  expect(model.mock.getRequests().filter(({ method }) => method === 'POST')).toEqual([]);
  expect(projectModel.titleRequests).toEqual([]);
});

test('started by its full path, it is asked although it is not on the PATH', async () => {
  const { sandbox, tmux, shows, named, submit } = await createStage(claude);
  mkdirSync(join(sandbox.home, 'local'));
  renameSync(join(sandbox.bin, 'claude'), join(sandbox.home, 'local/claude'));
  await tmux.type('%0', '~/local/claude');
  await shows('%0', claude.ready);
  await submit('%0', 'Shrink the avatar uploads');
  await named('%0', 'Model title');
});

test('a prompt that names a file does not upload it', async () => {
  const { sandbox, model } = await createStage(claude);
  const file = sandbox.write('notes.txt', 'the contents of a private file');
  const result = await sandbox.cli(['title', '--provider', 'claude'], { input: `Summarise @${file} for me` });
  expect(result.stdout).toBe('Model title');
  expect(JSON.stringify(model.titleRequests)).not.toContain('private file');
});

test("in a worktree, the main checkout's settings choose the endpoint, so no call is made", async () => {
  const { sandbox, model, tmux, waitFor, tab, launch, submit } = await createStage(claude);
  const other = await Model.start(sandbox);
  sandbox.write('project/.claude/settings.local.json', JSON.stringify({ env: { ANTHROPIC_BASE_URL: other.url } }));
  const feature = join(sandbox.home, 'feature');
  const git = execa({ cwd: sandbox.project, env: sandbox.env, extendEnv: false });
  await git`git init -q`;
  await git`git -c user.name=test -c user.email=test@example.invalid commit -q --allow-empty -m first`;
  await git`git worktree add -q ${feature}`;
  const trusted = { hasTrustDialogAccepted: true };
  amendJson(join(sandbox.home, '.claude.json'), { projects: { [feature]: trusted, [sandbox.project]: trusted } });
  const pane = await launch(claude, { pane: await tmux.newWindow('-c', feature) });
  await submit(pane, 'Backfill the orders table');
  await waitFor(
    pane,
    'the job to end',
    async () => other.heard('orders table') && (await tab(pane))?.status === 'idle',
  );
  expect(model.mock.getRequests().filter(({ body }) => JSON.stringify(body).includes('orders table'))).toEqual([]);
});

test("another vendor's model is asked in place of Haiku, and a rename just before /exit shows at the resume", async () => {
  const { model, shows, named, launch, submit, ask } = await createStage(claude);
  const env = { ANTHROPIC_MODEL: 'local-coder' };
  const pane = await launch(claude, { env });
  await ask(pane, 'Backfill the orders table');
  await named(pane, 'Model title');
  expect(model.titleRequests).toMatchObject([{ model: 'local-coder' }]);
  await submit(pane, '/rename my-backfill');
  await shows(pane, /renamed/i);
  await submit(pane, '/exit');
  await named(pane, 'sh');
  await launch(claude, { pane, env, args: ['--continue'] });
  await named(pane, 'my-backfill');
});
