import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { createSandbox, createScene } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';
import { whileStopped } from '../helpers/wait.ts';
import { newTask, ticketCalls, ticketProvider, watcherPids } from './support.ts';

test.each(['folder', 'inbox', 'socket'] as const)(
  'a deleted state %s is written again, with nothing lost',
  async (part) => {
    const { sandbox, tmux, provider, tab, titledAgent } = await createScene();
    const agent = await titledAgent('First title');
    const first = agent.session;
    await tmux.cli('%0', 'rename', 'Mine');
    // Held still, or a slow removal would meet the files that it writes again.
    const watcher = (await sandbox.watcherPid())!;
    await whileStopped(watcher, () => {
      rmSync(part === 'folder' ? dirname(sandbox.state.folder) : sandbox.state[part], { recursive: true });
    });
    await expect.poll(() => sandbox.log()).toContain('written again');

    provider.reply('Second title');
    await agent.start('clear');
    await agent.prompt('Backfill the orders table');
    await expect.poll(() => tmux.windowName(agent.pane)).toBe('Second title');
    expect(watcherPids(sandbox)).toHaveLength(1);
    await sandbox.killWatcher();
    await agent.start('resume', first);
    expect([(await tab('%0'))?.title, (await tab(agent.pane))?.title]).toEqual(['Mine', 'First title']);
  },
);

test('corrupt files are set aside, and what can be read is kept', async () => {
  const { sandbox, tmux, titledAgent } = await createScene();
  const agent = await titledAgent('First title');
  await sandbox.killWatcher();
  const paneFile = join(sandbox.state.panes, readdirSync(sandbox.state.panes)[0]!);
  const journal = `${readFileSync(sandbox.state.titles, 'utf8')}\0\0 not a record\n`;
  writeFileSync(sandbox.state.titles, journal);
  writeFileSync(paneFile, '{"version":1,"rules":');

  await agent.event('Stop');
  expect(await sandbox.tabs()).toMatchObject([{ title: 'First title' }]);
  const aside = (folder: string) =>
    readdirSync(folder)
      .filter((name) => name.includes('.corrupt-'))
      .map((name) => readFileSync(join(folder, name), 'utf8'));
  expect([aside(sandbox.state.folder), aside(sandbox.state.panes)]).toEqual([[journal], ['{"version":1,"rules":']]);
  await agent.kill();
  await expect.poll(() => tmux.windowName(agent.pane)).toBe('sh');
});

test('everything in the state folder is private', async () => {
  const { sandbox, titledAgent } = await createScene();
  await (await titledAgent('Some title')).send('');
  await sandbox.tabs();
  for (const name of ['..', ...readdirSync(sandbox.state.folder, { recursive: true })]) {
    const stats = statSync(join(sandbox.state.folder, String(name)));
    expect((stats.mode & 0o777).toString(8), String(name)).toBe(stats.isDirectory() ? '700' : '600');
  }
});

const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'x', '/tmp']).status === 0;

test.runIf(canMount)(
  'on a full disk the draft shows, no unsaved attempt is made, and all works again with room',
  async () => {
    const sandbox = createSandbox();
    const disk = join(sandbox.root, 'disk');
    mkdirSync(disk);
    const holder = spawn('unshare', ['-rm', 'sh', '-c', `mount -t tmpfs -o size=256k x ${disk} && echo && exec cat`]);
    sandbox.onDispose(() => holder.kill());
    await once(holder.stdout, 'data');
    sandbox.env.XDG_STATE_HOME = `/proc/${holder.pid}/root${disk}`;
    sandbox.configure(ticketProvider());
    const tmux = await Tmux.start(sandbox);
    await sandbox.watch();
    const agent = await FakeAgent.launch(tmux, '%0');
    await agent.start();
    await agent.send('');
    await sandbox.tabs();

    const ballast = join(sandbox.env.XDG_STATE_HOME, 'ballast');
    // The event takes the last room, and there is none left for the state.
    const watcher = (await sandbox.watcherPid())!;
    await whileStopped(watcher, async () => {
      await agent.prompt('Fix JOB-1');
      expect(() => writeFileSync(ballast, Buffer.alloc(1 << 20))).toThrow('ENOSPC');
    });
    expect(await sandbox.tabs()).toMatchObject([
      { title: 'Fix JOB-1', status: 'failed', error: expect.stringContaining('the disk is full') },
    ]);
    expect(ticketCalls(sandbox)).toEqual([]);

    expect(() => writeFileSync(ballast, Buffer.alloc(1 << 20))).toThrow('ENOSPC');
    await agent.event('Stop');
    await sandbox.tabs();
    expect(sandbox.log()).toContain('is the disk full?');

    rmSync(ballast);
    await agent.run(newTask(agent, 2));
    await sandbox.tabs();
    await expect.poll(() => tmux.windowName('%0')).toBe('Solved JOB-2');
    expect(existsSync(sandbox.state.titles)).toBe(true);
  },
);

test.each(['watch', 'watch --daemon'])('%s names the cause when a file stands in its way', async (command) => {
  const sandbox = createSandbox();
  sandbox.write(sandbox.state.inbox, '');
  const { exitCode, stderr } = await sandbox.cli(command.split(' '));
  expect(exitCode).toBe(1);
  expect(stderr).toContain(`cannot use ${sandbox.state.folder}: `);
});
