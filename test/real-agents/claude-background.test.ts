import { expect, test } from 'vitest';
import claude from './clis/claude.ts';
import { Model } from './model.ts';
import { createStage } from './stage.ts';

const MANUAL = ['--permission-mode', 'manual'];

test('a conversation that moves to the background is followed into each pane that shows it', async () => {
  const { sandbox, model, tmux, shows, named, tab, launch, submit, ask } = await createStage(claude);
  const pane = await launch(claude, { args: MANUAL });
  model.title = 'Orders backfill';
  await ask(pane, 'Backfill the orders table');
  await named(pane, 'Orders backfill');

  await tmux.keys(pane, 'Left');
  await shows(pane, /enter to return/);
  await tmux.keys(pane, 'Enter');
  await shows(pane, /← for agents/);
  expect(await tab(pane)).toMatchObject({ title: 'Orders backfill' });
  model.title = 'Release notes';
  await submit(pane, '/clear');
  await expect.poll(() => tmux.title(pane)).toBe('');
  await ask(pane, 'Write the release notes');
  await named(pane, 'Release notes');

  const second = await launch(claude, { args: MANUAL });
  model.title = 'Avatar uploads';
  await ask(second, 'Shrink the avatar uploads');
  await named(second, 'Avatar uploads');
  await submit(second, '/bg');
  await shows(second, /claude attach \w+/);
  await named(second, 'sh');
  const third = await tmux.newWindow();
  await tmux.type(third, /claude attach \w+/.exec(await tmux.screen(second))![0]);
  await named(third, 'Avatar uploads');

  model.callTool('Bash', { command: 'touch made', description: 'Make a file' });
  await shows(third, /for shortcuts/);
  await submit(third, 'Now make a file');
  await expect.poll(() => tab(third)).toMatchObject({ state: 'waiting' });
  await tmux.keys(third, 'Escape');
  await expect.poll(() => tab(third)).toMatchObject({ state: 'idle', title: 'Avatar uploads' });
  expect(await tab(pane)).toMatchObject({ state: 'idle', title: 'Release notes' });
  expect(model.titleRequests).toHaveLength(3);
  expect(sandbox.log()).toBe('');
});

test('a worker that is shown from a shell with another endpoint sends no title request there', async () => {
  const { sandbox, model, tmux, shows, waitFor, tab, launch, submit, ask } = await createStage(claude);
  const other = await Model.start(sandbox);
  const pane = await launch(claude, { args: MANUAL });
  await ask(pane, 'Shrink the avatar uploads');
  await submit(pane, '/bg');
  await shows(pane, /claude attach \w+/);
  const command = /claude attach \w+/.exec(await tmux.screen(pane))![0];
  await tmux.type(pane, `clear; ANTHROPIC_BASE_URL=${other.url} ${command}`);
  await shows(pane, /for shortcuts/);
  await submit(pane, '/clear');
  await waitFor(pane, 'an empty page', async () => !/avatar/.test(await tmux.screen(pane)));
  model.answer = ({ tools }) => (tools?.length ? undefined : { content: 'staging certificates' });
  await ask(pane, 'Audit the staging certificates');
  await waitFor(pane, 'the job to end', async () => (await tab(pane))?.status === 'idle');
  expect((await tab(pane))!.title).toMatch(/certificates/);
  expect(model.heard('certificates')).toBe(true);
  expect(JSON.stringify(other.mock.getRequests())).not.toContain('certificates');
});

test('a teammate in a pane of its own has a row, a title and a state', async () => {
  const { model, tmux, waitFor, sandbox, launch, submit } = await createStage(claude);
  model.titleFor = ({ messages }) =>
    JSON.stringify(messages).includes('config loader') ? 'Config loader' : 'Team lead';
  const env = { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' };
  const pane = await launch(claude, { args: [...MANUAL, '--teammate-mode', 'tmux'], env });
  let finish = () => {};
  const held = new Promise((resolve) => (finish = () => resolve({ content: 'Found it.' })));
  model.answer = ({ messages }) =>
    JSON.stringify(messages).includes('Spawn a teammate') ? undefined : (held as never);
  const task = { description: 'Find config', prompt: 'Look for the config loader', subagent_type: 'general-purpose' };
  model.callTool('Agent', { ...task, name: 'scout', team_name: 'crew' });
  await submit(pane, 'Spawn a teammate');
  const teammate = async () => (await sandbox.tabs()).find((tab) => tab.pane !== pane);
  await waitFor(pane, 'the teammate', teammate);
  await expect.poll(teammate).toMatchObject({ title: 'Config loader', state: 'working' });
  finish();
  await expect.poll(teammate).toMatchObject({ title: 'Config loader', state: 'idle' });
  expect(await tmux.title(pane)).toBe('Team lead');
});

test('a name given at launch is manual, and one that /branch derives is not', async () => {
  const { model, tmux, shows, named, tab, launch, submit, ask } = await createStage(claude);
  const pane = await launch(claude, { args: ['-n', 'billing-work'] });
  await named(pane, 'billing-work');
  await ask(pane, 'Backfill the orders table');
  expect(await tab(pane)).toMatchObject({ title: 'billing-work', source: 'manual' });
  expect(model.titleRequests).toEqual([]);

  const other = await launch(claude);
  await ask(other, 'Shrink the avatar uploads');
  await named(other, 'Model title');
  await submit(other, '/branch');
  await shows(other, /\(Branch\)/);
  await ask(other, 'Try another way');
  await submit(other, '/clear');
  await expect.poll(() => tmux.title(other)).toBe('');
});
