import { appendFileSync, chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { packageRoot } from '../../src/package.ts';
import { processes } from '../../src/system/processes.ts';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { FakeProvider } from '../helpers/fake-provider.ts';
import type { Sandbox } from '../helpers/sandbox.ts';
import { createSandbox } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';
import { until } from '../helpers/wait.ts';
import { systemHasProc } from '../helpers/without-proc.ts';
import { filesOf, read } from './helpers.ts';

/** A copy of the built package, and a way to run it. */
function installPackage(sandbox: Sandbox, path: string) {
  const root = join(sandbox.home, path);
  for (const part of ['package.json', 'bin', 'dist', 'shell-hooks']) {
    cpSync(join(packageRoot, part), join(root, part), { recursive: true });
  }
  const cli = (args: string[], env = {}) =>
    execa(process.execPath, [join(root, 'bin/alera-titles.js'), ...args], {
      env: { ...sandbox.env, ...env },
      extendEnv: false,
    });
  const upgrade = () => {
    appendFileSync(join(root, 'shell-hooks/shell.zsh'), '# newer\n');
    appendFileSync(join(root, 'dist/daemon.js'), '\n// newer\n');
  };
  return { root, cli, upgrade };
}

function nextWatcher(sandbox: Sandbox, previous: number | undefined) {
  return until('another watcher', async () => {
    const pid = await sandbox.watcherPid();
    return pid !== previous && pid;
  });
}

test('after an upgrade in place, the watcher finishes its job, refreshes the files and gives way', async () => {
  const sandbox = createSandbox();
  const provider = new FakeProvider(sandbox);
  const tmux = await Tmux.start(sandbox);
  const { cli, upgrade } = installPackage(sandbox, 'lib/alera-titles');
  await cli(['install', 'zsh']);
  await cli(['watch', '--daemon'], { KEY_FOR_HTTP: 'kept' });
  const old = await sandbox.watcherPid();

  provider.hold();
  const agent = await FakeAgent.launch(tmux, '%0');
  await agent.start();
  await agent.prompt('Fix the login redirect loop');
  await provider.call(1);
  // Only now, since a watcher with no job may give way at any moment. The event makes it look for an upgrade.
  upgrade();
  await agent.event('PreToolUse', { tool_name: 'Bash' });
  // Long enough for a watcher that ignored its job to have gone.
  await expect(until('a hand-over', async () => (await sandbox.watcherPid()) !== old, 2500)).rejects.toThrow(
    'Timed out',
  );
  provider.release();

  const successor = await nextWatcher(sandbox, old);
  if (systemHasProc) expect(processes.environment(successor as number)?.KEY_FOR_HTTP).toBe('kept');
  expect(await sandbox.tabs()).toMatchObject([{ title: 'Model title', source: 'generated' }]);
  expect(provider.calls()).toHaveLength(1);
  expect(read(sandbox, '.local/share/alera-titles/shell.zsh')).toContain('# newer');
  expect(readdirSync(sandbox.managed.folder).filter((name) => name.startsWith('spare'))).toHaveLength(1);
});

test('an idle watcher gives way to a build in another folder once that one has run', async () => {
  const sandbox = createSandbox();
  await sandbox.watch();
  const old = await sandbox.watcherPid();
  const { root, cli, upgrade } = installPackage(sandbox, 'newer');
  upgrade();
  await cli(['watch', '--daemon']);
  await nextWatcher(sandbox, old);
  expect(readFileSync(sandbox.managed.launcher, 'utf8')).toContain(`package=${root}\n`);
});

test("an agent's plugin follows an upgrade where it was installed; one that is read-only stops nothing", async () => {
  const sandbox = createSandbox();
  const { root, cli } = installPackage(sandbox, 'lib/alera-titles');
  await cli(['install', 'opencode'], { OPENCODE_CONFIG_DIR: join(sandbox.home, 'elsewhere') });
  await cli(['install', 'pi']);
  const pathOf = (folder: string) =>
    Object.keys(filesOf(sandbox)).find((path) => path.startsWith(folder) && /\.[jt]s$/.test(path))!;
  chmodSync(join(sandbox.home, pathOf('.pi')), 0o444);
  for (const agent of ['opencode', 'pi']) appendFileSync(join(root, `dist/plugins/${agent}.js`), '// newer\n');

  expect((await cli(['watch', '--daemon'])).stderr).toMatch(/cannot update .*\.pi.*: it is read-only/);
  expect(read(sandbox, pathOf('elsewhere'))).toContain('// newer');
  expect(existsSync(join(sandbox.home, '.config/opencode'))).toBe(false);
  expect(await sandbox.watcherPid()).toBeDefined();
});

test('a second refresh writes nothing, and a plugin that the user removed stays away', async () => {
  const sandbox = createSandbox();
  await sandbox.cli(['install', 'fish']);
  const conf = join(sandbox.home, '.config/fish/conf.d');
  rmSync(join(conf, 'alera-titles.fish'));
  const { folder } = sandbox.managed;
  const installed = readdirSync(folder).filter((name) => join(folder, name) !== sandbox.managed.codeCache);
  const times = () => installed.map((name) => statSync(join(folder, name)).ctimeMs);
  const before = times();
  await sandbox.watch();
  expect(times()).toEqual(before);
  expect(readdirSync(conf)).toEqual([]);
});

test('titles go on when the Node version that held the package is removed, even on a bare PATH', async () => {
  const sandbox = createSandbox();
  const versions = join(sandbox.home, '.nvm/versions/node');
  const { root, cli } = installPackage(sandbox, '.nvm/versions/node/v20.19.0/lib/node_modules/alera-titles');
  await cli(['install', 'claude']);
  const { launcher } = sandbox.managed;
  sandbox.write(launcher, readFileSync(launcher, 'utf8').replace(/^node=.*/m, `node=${versions}/v20.19.0/bin/node`));
  rmSync(versions, { recursive: true });

  const tooOld = '#!/bin/sh\necho v18.20.0\n';
  sandbox.write(join(sandbox.bin, 'node'), tooOld, 0o755);
  sandbox.write(join(versions, 'v18.20.0/bin/node'), tooOld, 0o755);
  const marker = join(sandbox.root, 'nvm-node-ran');
  sandbox.write(join(versions, 'v22.1.0/bin/node'), `#!/bin/sh\n: >${marker}\nexec ${process.execPath} "$@"\n`, 0o755);
  const bare = await execa(launcher, ['--version'], {
    env: { HOME: sandbox.home, PATH: sandbox.bin },
    extendEnv: false,
  });
  expect(bare.stdout).toMatch(/^\d+\.\d+\.\d+/);
  expect(statSync(marker).isFile()).toBe(true);

  new FakeProvider(sandbox);
  const tmux = await Tmux.start(sandbox);
  const agent = await FakeAgent.launch(tmux, '%0');
  await agent.start();
  await agent.prompt('Fix the login redirect loop');
  await expect.poll(() => tmux.windowName('%0')).toBe('Model title');
  await expect.poll(() => readFileSync(launcher, 'utf8')).toContain(`node=${process.execPath}\npackage=${root}\n`);

  await execa(launcher, ['uninstall'], { env: sandbox.env, extendEnv: false });
  expect(existsSync(sandbox.managed.folder)).toBe(false);
  expect(await tmux.title('%0')).toBe('');
});
