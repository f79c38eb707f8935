import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, lstatSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { packageRoot } from '../../src/package.ts';
import { readText } from '../../src/system/files.ts';
import { processes } from '../../src/system/processes.ts';
import { shellQuote } from '../../src/text/shell-quote.ts';
import { parseEnvelope } from '../../src/watcher/events/envelope.ts';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { CLI, type Sandbox } from '../helpers/sandbox.ts';
import { createSandbox, createScene } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';
import { canBeNobody, NOBODY } from '../helpers/users.ts';
import { until } from '../helpers/wait.ts';
import { seesProc } from '../helpers/without-proc.ts';
import { newTask, ticketProvider, watcherPids } from './support.ts';

function foldersIn(base: string) {
  return { XDG_CONFIG_HOME: `${base}/config`, XDG_STATE_HOME: `${base}/state`, XDG_DATA_HOME: `${base}/data` };
}

const filesIn = (folder: string) => readdirSync(folder, { recursive: true, encoding: 'utf8' });

/** Runs a command inside the agent, and gives what it printed. */
async function runIn(agent: FakeAgent, line: string) {
  const output = join(agent.folder, 'printed');
  await agent.run(`${line} >${output} 2>&1`);
  return readFileSync(output, 'utf8');
}

// It reads the watcher's variables.
test.runIf(seesProc).each([
  ['the usual folders', false, false],
  ['folders of their own', true, false],
  ['folders of their own, and a project that sets HOME', true, true],
])("a project's variables move nothing, for a user with %s", async (_, ownFolders, setsHome) => {
  const sandbox = createSandbox();
  if (ownFolders) Object.assign(sandbox.env, foldersIn(join(sandbox.home, "it's mine")));
  sandbox.configure(ticketProvider());
  const tmux = await Tmux.start(sandbox);
  await sandbox.cli(['install', 'claude']);
  const managed = () => [sandbox.managed.hook, sandbox.managed.launcher].map(readText);
  const before = managed();
  const agent = await FakeAgent.launch(tmux, '%0', {
    env: {
      ...foldersIn(sandbox.project),
      ...(setsHome && { HOME: sandbox.project }),
      PATH: `${sandbox.project}/bin:${sandbox.env.PATH}`,
      NODE_OPTIONS: '--no-deprecation',
      LANG: 'C',
    },
  });
  await agent.run(newTask(agent, 1));
  await expect.poll(() => tmux.windowName('%0')).toBe('Solved JOB-1');
  const environment = async () => processes.environment((await sandbox.watcherPid())!)!;
  expect(await environment()).toMatchObject({ HOME: sandbox.home, PATH: sandbox.env.PATH, LANG: sandbox.env.LANG });

  const cli = (words: string) => runIn(agent, `node ${CLI} ${words}`);
  expect(await cli('list')).toContain('Solved JOB-1');
  expect(await cli('config path')).toBe(`${sandbox.settingsFile}\n`);
  await cli('rename Mine');
  expect(await sandbox.tabs()).toMatchObject([{ title: 'Mine' }]);
  expect(await cli('stop')).toContain('Stopped.');
  expect(existsSync(sandbox.state.stopped)).toBe(true);
  expect(await cli('watch --daemon')).toContain('Watching');
  const { HOME, PATH, NODE_OPTIONS, XDG_STATE_HOME } = await environment();
  expect([HOME, PATH, NODE_OPTIONS]).toEqual([sandbox.home, sandbox.env.PATH, undefined]);
  expect(XDG_STATE_HOME).toBe(sandbox.env.XDG_STATE_HOME);
  expect(watcherPids(sandbox)).toHaveLength(1);
  // A provider rightly runs with the agent's HOME, and ours notes its calls there.
  expect(filesIn(sandbox.project)).toEqual(setsHome ? ['calls'] : []);
  expect(managed()).toEqual(before);
});

test.each(['only the variables', 'the folders by hand'])('after moving %s, setup loses nothing', async (how) => {
  const sandbox = createSandbox();
  sandbox.configure(ticketProvider());
  sandbox.write(join(sandbox.bin, 'claude'), '#!/bin/sh\n', 0o755);
  const tmux = await Tmux.start(sandbox);
  await sandbox.cli(['setup', '--yes']);
  const [agent, other] = [await FakeAgent.launch(tmux, '%0'), await FakeAgent.launch(tmux, await tmux.newWindow())];
  await agent.run(newTask(agent, 1));
  await other.run(newTask(other, 2));
  await expect.poll(() => tmux.windowName('%0')).toBe('Solved JOB-1');
  await tmux.cli(other.pane, 'rename', 'Mine');
  await other.run(newTask(other, 5));
  await expect.poll(async () => (await sandbox.cli(['history'])).stdout.trim().split('\n')).toHaveLength(4);
  const oldHookLine = newTask(agent, 3);

  const moved = foldersIn(sandbox.home);
  if (how.endsWith('hand')) {
    renameSync(join(sandbox.home, '.config'), moved.XDG_CONFIG_HOME);
    renameSync(join(sandbox.home, '.local/state'), moved.XDG_STATE_HOME);
    renameSync(join(sandbox.home, '.local/share'), moved.XDG_DATA_HOME);
  }
  await sandbox.cli(['setup', '--dry-run'], { env: moved });
  expect(existsSync(moved.XDG_STATE_HOME)).toBe(how.endsWith('hand'));
  expect(await sandbox.cli(['setup', '--yes'], { env: moved })).toMatchObject({ exitCode: 0, stderr: '' });

  // The sandbox, like a pane that was open before, still has the old variables.
  expect([sandbox.settingsFile, sandbox.state.folder, sandbox.managed.folder]).toEqual(
    Object.values(moved).map((base) => expect.stringContaining(base)),
  );
  await expect.poll(() => watcherPids(sandbox)).toHaveLength(1);
  expect((await sandbox.tabs()).map(({ title }) => title).toSorted()).toEqual(['Mine', 'Solved JOB-1']);
  expect((await sandbox.cli(['history'])).stdout.trim().split('\n')).toHaveLength(4);
  await agent.run(oldHookLine);
  await expect.poll(() => tmux.windowName('%0')).toBe('Solved JOB-3');
  await agent.start('resume', 'session-1');
  await expect.poll(() => tmux.windowName('%0')).toBe('Solved JOB-1');
  expect(readText(join(sandbox.home, '.claude/settings.json'))).not.toContain('.local/share');

  // And back again.
  expect(await sandbox.cli(['setup', '--yes'])).toMatchObject({ exitCode: 0, stderr: '' });
  expect(sandbox.managed.folder).toContain('.local/share');
  await agent.run(newTask(agent, 4));
  await expect.poll(() => tmux.windowName('%0')).toBe('Solved JOB-4');
  await expect.poll(() => watcherPids(sandbox)).toHaveLength(1);

  expect(await sandbox.cli(['uninstall'])).toMatchObject({ exitCode: 0, stderr: '' });
  expect(filesIn(sandbox.home).filter((path) => /(share|data)\/alera-titles|\.claude\//.test(path))).toEqual([]);
});

test('an install of version 0.1.0 keeps the folders that its launcher names', async () => {
  const sandbox = createSandbox();
  const { XDG_CONFIG_HOME, XDG_STATE_HOME } = foldersIn(join(sandbox.home, "it's mine"));
  sandbox.write(
    sandbox.managed.launcher,
    `#!/bin/sh
node=${shellQuote(process.execPath)}
[ -n "\${XDG_CONFIG_HOME-}" ] || export XDG_CONFIG_HOME=${shellQuote(XDG_CONFIG_HOME)}
[ -n "\${XDG_STATE_HOME-}" ] || export XDG_STATE_HOME=${shellQuote(XDG_STATE_HOME)}
export XDG_DATA_HOME=${sandbox.home}/.local/share
`,
  );
  await sandbox.watch(foldersIn(sandbox.project));
  const { settingsFile } = await (await sandbox.client()).request('hello');
  expect(settingsFile).toBe(join(XDG_CONFIG_HOME, 'alera-titles/config.json'));
  expect(sandbox.state.folder).toContain(XDG_STATE_HOME);
  expect(filesIn(sandbox.project)).toEqual([]);
});

const UNSHARE = spawnSync('sh', ['-c', 'command -v unshare'], { encoding: 'utf8' }).stdout.trim();
const canUnshare = spawnSync('unshare', ['-rpf', '--mount-proc', 'true']).status === 0;

test.runIf(canUnshare).each(['-rpf --mount-proc', '-rpf', '-rm', '-rn'])(
  'under `unshare %s` an event is kept, and nothing starts a watcher',
  async (flags) => {
    const { sandbox, tmux, tab, titledAgent } = await createScene();
    const outside = await titledAgent('First title');
    const boxed = await FakeAgent.launch(tmux, '%0');
    await sandbox.killWatcher();
    // The sandbox stays until the hook's background start has been turned away.
    const script = sandbox.write(
      'boxed',
      `${boxed.hookLine(boxed.payload('SessionStart'))}until [ -e ${sandbox.state.folder}/sandbox ]; do sleep 0.05; done
      node ${CLI} list; node ${CLI} watch --daemon`,
    );
    const printed = await runIn(boxed, `${UNSHARE} ${flags} sh ${script}`);
    expect(printed.match(/could not see your other panes/g)).toHaveLength(2);
    expect(existsSync(sandbox.state.pid) && processes.inspect(Number(readText(sandbox.state.pid)))).toBeFalsy();

    const [event, ...more] = sandbox
      .inboxFiles()
      .map((file) => parseEnvelope(readFileSync(file), { at: 0, writtenAt: 0 }));
    expect(more).toEqual([]);
    const hasOwnPids = flags.includes('p');
    expect(event!.sandbox).toEqual(
      hasOwnPids ? expect.objectContaining({ namespace: expect.stringMatching(/^pid:/), caller: 1 }) : undefined,
    );
    expect(event!.caller === 0).toBe(hasOwnPids);

    await outside.event('Stop');
    expect((await tab(outside.pane))?.title).toBe('First title');
  },
);

test.runIf(canUnshare)("a pid from inside a sandbox is not taken for the outside agent's", async () => {
  const { sandbox, tab, titledAgent } = await createScene();
  const agent = await titledAgent('First title');
  const start = agent.payload('SessionStart', { source: 'clear', session_id: 'other' });
  await agent.run(`${UNSHARE} -rpf --mount-proc ${agent.hookLine(start, { args: ['claude', "''", `${agent.pid}`] })}`);
  expect((await tab(agent.pane))?.title).toBe('First title');
  expect((await sandbox.cli(['doctor', '--no-provider'])).stdout).toContain('process ids of its own');
});

test.runIf(canUnshare)(
  'after a restart of the container that everything runs in, a hook starts the watcher',
  async () => {
    const sandbox = createSandbox();
    const inContainer = (script: string) =>
      execa(UNSHARE, ['-rpfn', '--mount-proc', 'sh', '-c', script], {
        env: sandbox.env,
        extendEnv: false,
        timeout: 30_000,
      });
    await inContainer(`node ${CLI} install claude`);
    // The kernel may give the next container the same numbers, which would make the case too easy.
    const record = join(sandbox.managed.folder, 'install.json');
    sandbox.write(record, readText(record).replaceAll(':[', ':[9'));
    await inContainer(`tmux -f /dev/null new -d 'echo {} | ${sandbox.managed.hook} claude; sleep 60'
    until [ -S ${sandbox.state.socket} ]; do sleep 0.05; done`);
    expect(readText(record)).not.toContain(':[9');
  },
);

/** A copy of the package that any user can read, installed by a user other than root. */
async function installAsNobody(sandbox: Sandbox) {
  chmodSync(sandbox.root, 0o755);
  for (const part of ['package.json', 'bin', 'dist', 'shell-hooks']) {
    cpSync(join(packageRoot, part), join(sandbox.root, 'package', part), { recursive: true });
  }
  await execa('chown', ['-R', `${NOBODY}`, sandbox.home]);
  const program = join(sandbox.root, 'package/bin/alera-titles.js');
  const options = { env: sandbox.env, extendEnv: false, cwd: sandbox.home, uid: NOBODY, gid: NOBODY };
  await execa(process.execPath, [program, 'install', 'claude'], options);
}

test.runIf(canBeNobody)("root with a user's HOME leaves nothing there", async () => {
  const sandbox = createSandbox();
  await installAsNobody(sandbox);
  const before = filesIn(sandbox.home);
  const asRoot = { env: sandbox.env, extendEnv: false, input: '{}', all: true, reject: false } as const;
  expect(await execa(sandbox.managed.hook, ['claude'], asRoot)).toMatchObject({ all: '', exitCode: 0 });
  expect((await execa(sandbox.managed.launcher, ['list'], asRoot)).all).toContain('belongs to another user');
  const refusal = { exitCode: 1, stderr: expect.stringContaining('belongs to another user') };
  for (const line of ['list', 'stop', 'setup --yes', 'watch --daemon', 'config set enabled false', 'title', 'doctor']) {
    expect(await sandbox.cli(line.split(' ')), line).toMatchObject(refusal);
  }
  const rootsHome = join(sandbox.root, 'root');
  const withUsersFolders = { HOME: rootsHome, ...foldersIn(sandbox.home) };
  expect(await sandbox.cli(['install', 'claude'], { env: withUsersFolders })).toMatchObject(refusal);
  expect(await sandbox.cli(['install', 'claude'], { env: { HOME: rootsHome } })).toMatchObject({ exitCode: 0 });
  expect(filesIn(sandbox.home)).toEqual(before);
  expect(before.filter((path) => lstatSync(join(sandbox.home, path)).uid !== NOBODY)).toEqual([]);
});

test('a work folder whose pid is in use again is removed, and one in use stays', async () => {
  const sandbox = createSandbox();
  sandbox.configure({
    provider: 'command',
    command: 'pwd >~/folder; until [ -e ~/go ]; do sleep 0.05; done; echo Done',
  });
  const title = sandbox.cli(['title'], { input: 'Fix the login redirect loop' }).then(() => undefined);
  const inUse = await until('the provider', () => readText(join(sandbox.home, 'folder')).trim());
  sandbox.write(join(sandbox.state.work, `${process.pid}-stale/file`), '');
  await sandbox.watch();
  const left = readdirSync(sandbox.state.work).map((name) => join(sandbox.state.work, name));
  sandbox.write('go', '');
  await title;
  expect(left).toEqual([inUse]);
});

test('a stale `.building` whose pid is in use again does not hold up the build, and a live one does', async () => {
  const sandbox = createSandbox();
  const plugin = join(sandbox.home, 'plugin');
  cpSync(join(packageRoot, 'alera-titles.tmux'), join(plugin, 'alera-titles.tmux'));
  sandbox.write('plugin/scripts/prepare.js', '');
  sandbox.write('plugin/.building', `${process.pid}\n`);
  sandbox.write(
    join(sandbox.bin, 'node'),
    '#!/bin/sh\necho >>~/builds\nwhile [ -e ~/hold ]; do sleep 0.05; done',
    0o755,
  );
  const hold = sandbox.write('hold', '');
  const load = () =>
    execa('sh', ['-c', '. "$0"; wait', join(plugin, 'alera-titles.tmux')], { env: sandbox.env, extendEnv: false });
  const builds = () => readText(join(sandbox.home, 'builds')).length;
  const first = load();
  await until('the build', builds);
  await load();
  expect(builds()).toBe(1);
  rmSync(hold);
  await first;
});
