// The fixture holds the settings and state that version 0.1.0 wrote, with neutral paths in place of the machine's. Two
// panes were open, one of them renamed. Of two closed conversations, one had a title and one a failed attempt.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tmux as tmuxKind } from '../../src/multiplexers/tmux/index.ts';
import { packageRoot } from '../../src/package.ts';
import { processes } from '../../src/system/processes.ts';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { FakeProvider } from '../helpers/fake-provider.ts';
import { createSandbox } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';
import { addResumableAgent } from './scene.ts';

const fixture: { settings: string; titles: string; panes: Record<string, string> } = JSON.parse(
  readFileSync(join(packageRoot, 'test/fixtures/state/0.1.0.json'), 'utf8'),
);

async function earlierState() {
  const sandbox = createSandbox();
  const provider = new FakeProvider(sandbox, 'titler');
  const starts = addResumableAgent(sandbox);
  const tmux = await Tmux.start(sandbox);
  sandbox.write(sandbox.settingsFile, fixture.settings);
  sandbox.write(sandbox.state.titles, fixture.titles);
  const panes = Object.entries(fixture.panes).map(([name, text]) => {
    const file = sandbox.write(join(sandbox.state.panes, name), text.replaceAll('/home/user', sandbox.home));
    return { file, record: JSON.parse(readFileSync(file, 'utf8')) };
  });
  return { sandbox, provider, starts, tmux, panes };
}

test('settings, titles, attempt marks and names of 0.1.0 all return after a reboot', async () => {
  const { sandbox, provider, starts, tmux } = await earlierState();
  const { stderr } = await tmux.cli('%0', 'restore', '--yes');
  // That version noted no account, so the commands are shown and not typed.
  expect(stderr).toMatch(/Mend login redirect: its account is not known.* claude --resume session-open$/m);
  expect(stderr).toMatch(/My own name: its account is not known.* claude --resume session-renamed$/m);
  expect(starts()).toEqual([]);

  const agent = await FakeAgent.launch(tmux, '%0');
  for (const [session, title, source] of [
    ['session-open', 'Mend login redirect', 'generated'],
    ['session-closed', 'Tune search ranking', 'generated'],
    ['session-failed', 'Translate the invoice template', 'draft'],
    ['session-renamed', 'My own name', 'manual'],
  ]) {
    await agent.start('resume', session);
    await agent.prompt('Now add a test for it');
    expect(await sandbox.tabs()).toMatchObject([{ title, source, status: 'idle' }]);
  }
  expect(provider.calls()).toEqual([]);
  expect((await sandbox.cli(['config', 'list'])).stdout).toMatch(/historyDays\W+30/);
  expect((await sandbox.cli(['config', 'get', 'maxWidth'])).stdout).toBe('40');
  expect(readFileSync(sandbox.settingsFile, 'utf8')).toBe(fixture.settings);
  expect(readdirSync(sandbox.state.folder).join()).not.toContain('corrupt');
  expect(sandbox.log()).toBe('');
});

test('an upgrade under open agents keeps their titles, and they can be restored later', async () => {
  const { sandbox, provider, starts, tmux, panes } = await earlierState();
  // Only what names a process is replaced, so that the records describe agents that run now.
  for (const { file, record } of panes) {
    const { pid, pane } = await FakeAgent.launch(tmux, await tmux.newWindow());
    const [tty, shell] = (await tmux.format(pane, '#{pane_tty} #{pane_pid}')).split(' ');
    record.address = tmuxKind.locate(tmux.env())!.address;
    Object.assign(record.pane, { id: pane, tty, pid: Number(shell) });
    Object.assign(record.session, { pid, started: processes.inspect(pid)!.started });
    sandbox.write(file, JSON.stringify(record));
  }
  await sandbox.watch(tmux.env());
  const names = () => Promise.all(['%1', '%2'].map((pane) => tmux.windowName(pane)));
  await expect.poll(names).toEqual(['Mend login redirect', 'My own name']);
  expect(JSON.parse((await sandbox.cli(['history', '--json'])).stdout)).toHaveLength(2);

  await tmux.kill();
  const again = await Tmux.start(sandbox);
  expect(await again.cli('%0', 'restore', '--yes')).toMatchObject({ exitCode: 0 });
  expect(
    starts()
      .map((start) => start.split(' ').at(-1))
      .sort(),
  ).toEqual(['session-open', 'session-renamed']);
  expect((await sandbox.tabs()).map(({ title }) => title).sort()).toEqual(['Mend login redirect', 'My own name']);
  expect(provider.calls()).toEqual([]);
});
