import { existsSync, readdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import which from 'which';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { FakeProvider } from '../helpers/fake-provider.ts';
import type { Sandbox } from '../helpers/sandbox.ts';
import { createSandbox } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';
import { until } from '../helpers/wait.ts';

const { folder, cache, registry } = JSON.parse(process.env.ALERA_TEST_ROUTES!);
const BUILD_MS = 300_000;

function commandsIn(sandbox: Sandbox, tmux: Tmux) {
  return execa({ env: { ...sandbox.env, ...tmux.env() }, extendEnv: false, cwd: sandbox.project });
}

/** From an installed program to a titled pane, with nothing of the checkout in use. */
async function expectTitles(sandbox: Sandbox, tmux: Tmux, program: string) {
  const run = commandsIn(sandbox, tmux);
  new FakeProvider(sandbox);
  await run`${program} setup --yes`;
  const agent = await FakeAgent.launch(tmux, await tmux.newWindow());
  await agent.start();
  await agent.prompt('Fix the login redirect loop');
  await expect.poll(() => tmux.windowName(agent.pane)).toBe('Model title');
  expect(readFileSync(sandbox.managed.launcher, 'utf8')).toContain(`package=${join(realpathSync(program), '../..')}\n`);
  expect((await run`${program} doctor`).stdout).toContain('No problems found.');

  // These read files of their own from the package.
  await run`${program} install pi fish wezterm`;
  expect((await run`${program} completions zsh`).stdout).toContain('#compdef');
  await tmux.type('%0', `${program} ui`);
  await expect.poll(() => tmux.screen('%0')).toContain('Model title');
}

test.each(['tarball', 'git'])('from the %s install to a titled pane', async (route) => {
  const sandbox = createSandbox();
  await expectTitles(sandbox, await Tmux.start(sandbox), join(folder, route, 'bin/alera-titles'));
  const installed = readdirSync(join(folder, route, 'lib/node_modules/alera-titles'));
  expect(installed.filter((name) => /^(node_modules|src|test)$/.test(name))).toEqual([]);
});

test(
  'as a tmux plugin: it builds itself, takes the chosen keys, and builds again after a pull',
  async () => {
    const sandbox = createSandbox();
    Object.assign(sandbox.env, { npm_config_cache: cache, npm_config_registry: registry, npm_config_offline: 'true' });
    symlinkSync(which.sync('npm'), join(sandbox.bin, 'npm'));
    const plugin = join(sandbox.home, '.tmux/plugins/alera-titles');
    await execa`git clone -q ${join(folder, 'alera-titles')} ${plugin}`;
    // TPM clones a plugin and runs its .tmux file; it does no more.
    const config = `set -g @plugin 'someone/alera-titles'\nset -g @alera-regenerate-key G\nrun ${plugin}/alera-titles.tmux\n`;
    const file = sandbox.write('.tmux.conf', config);
    const tmux = await Tmux.start(sandbox, { config });
    await until('our key', async () => /prefix +G .*regenerate/.test(await tmux.run('list-keys')), BUILD_MS);
    expect(await tmux.format('%0', '#{pane_in_mode}')).toBe('0');

    await expectTitles(sandbox, tmux, join(plugin, 'bin/alera-titles.js'));
    expect(readFileSync(file, 'utf8')).toBe(config);
    expect((await execa({ cwd: plugin })`git status --porcelain`).stdout).toBe('');
    expect(existsSync(join(plugin, 'node_modules'))).toBe(false);

    const manifest = join(plugin, 'package.json');
    sandbox.write(manifest, readFileSync(manifest, 'utf8').replace(/"version": ".*"/, '"version": "99.0.0"'));
    await commandsIn(
      sandbox,
      tmux,
    )`git -C ${plugin} -c user.name=test -c user.email=test@example.invalid commit -qam newer`;
    await tmux.run('source-file', file);
    const version = async () => (await (await sandbox.client()).request('hello').catch(() => undefined))?.version;
    await expect.poll(version, { timeout: BUILD_MS, interval: 500 }).toBe('99.0.0');
  },
  2 * BUILD_MS,
);
