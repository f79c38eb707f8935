import { readFileSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { createHistoryScene } from './scene.ts';

const DAY_MS = 24 * 60 * 60_000;

test('a conversation is found by its title after its pane has closed, with no prompt, key or native id', async () => {
  const { sandbox, tmux, history, converse, closed } = await createHistoryScene();
  sandbox.write('project/.git/HEAD', 'ref: refs/heads/fix/login\n');
  const old = await closed('Mend login redirect', { env: { ANTHROPIC_API_KEY: 'value-of-the-key' } });
  await converse('Shrink avatar uploads');
  await sandbox.killWatcher();

  const entries = await history();
  expect(entries).toMatchObject([
    { title: 'Shrink avatar uploads', tabId: expect.any(String) },
    { title: 'Mend login redirect', agent: 'claude', project: 'project', branch: 'fix/login', tabId: null },
  ]);
  expect(await history('redirect', 'mend')).toEqual([entries[1]]);
  expect(JSON.stringify(entries)).not.toContain(old.session);
  expect((await tmux.cli('%0', 'history')).stdout).toMatch(/now +claude +project +fix\/login +Mend login redirect/);
  expect((await sandbox.cli(['complete', '--', 'resume', ''])).stdout).toContain(`${entries[1]!.id}\tMend login`);
  expect(readFileSync(sandbox.state.history, 'utf8')).not.toMatch(/quokka|value-of-the-key/i);
  expect(statSync(sandbox.state.history).mode & 0o777).toBe(0o600);
  expect(sandbox.log()).toBe('');
});

test('forget takes the entry and its title off the disk, and a resume by hand makes no second call', async () => {
  const { sandbox, tmux, provider, history, closed } = await createHistoryScene();
  const { session } = await closed('Mend login redirect');
  await closed('Shrink avatar uploads');
  const stored = () => [sandbox.state.history, sandbox.state.titles].map((file) => readFileSync(file, 'utf8')).join();

  expect(await sandbox.cli(['forget'])).toMatchObject({ exitCode: 1 });
  expect(await sandbox.cli(['forget', 'login'])).toMatchObject({ exitCode: 1 });
  await sandbox.cli(['forget', (await history('login'))[0]!.id]);
  expect(await history()).toMatchObject([{ title: 'Shrink avatar uploads' }]);
  expect(stored()).not.toMatch(new RegExp(`Mend|${session}`));
  expect((await sandbox.cli(['forget', '--all'])).stdout).toBe('Forgot 1 conversation.');
  expect(stored()).not.toContain('Shrink');

  const agent = await FakeAgent.launch(tmux, '%0');
  await agent.start('resume', session);
  await agent.prompt('Now add a test for it');
  expect(await sandbox.tabs()).toMatchObject([{ title: null, status: 'idle' }]);
  expect(provider.calls()).toHaveLength(2);
});

test('historyDays drops older entries from the disk, and 0 keeps none', async () => {
  const { sandbox, history, converse, closed } = await createHistoryScene();
  const { session } = await closed('Mend login redirect');
  await converse('Shrink avatar uploads');
  await sandbox.killWatcher();
  const stored = () => readFileSync(sandbox.state.history, 'utf8');
  const aged = stored().replace(/(?<="lastActiveAt":)\d+/g, String(Date.now() - 10 * DAY_MS));
  sandbox.write(sandbox.state.history, `${aged}{"id":"cut short by a cra`);

  expect(await history()).toHaveLength(2);
  await sandbox.cli(['config', 'set', 'historyDays', '7']);
  await expect.poll(stored).not.toContain(session);
  expect(await history()).toMatchObject([{ title: 'Shrink avatar uploads' }]);
  await sandbox.cli(['config', 'set', 'historyDays', '0']);
  expect(await history()).toEqual([]);
  expect(stored()).toBe('{"version":2}\n');
});

test('a title set with rename returns when its conversation is resumed in another pane, until reset', async () => {
  const { tmux, history, converse } = await createHistoryScene();
  const first = await converse('Mend login redirect');
  await tmux.cli(first.pane, 'rename', 'My own name');
  await tmux.run('kill-pane', '-t', first.pane);
  expect(await history()).toMatchObject([{ title: 'My own name' }]);

  const second = await FakeAgent.launch(tmux, '%0');
  await second.start('resume', first.session);
  await expect.poll(() => tmux.windowName('%0')).toBe('My own name');
  await tmux.cli('%0', 'reset');
  expect(await history()).toMatchObject([{ title: 'Mend login redirect' }]);
});
