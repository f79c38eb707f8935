import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { codex } from '../../../src/agents/codex/index.ts';
import { readJson } from '../../../src/agents/shared/config-files.ts';
import { processes } from '../../../src/system/processes.ts';
import type { Sandbox } from '../../helpers/sandbox.ts';
import { until } from '../../helpers/wait.ts';
import type { RealCli } from '../real-cli.ts';

export default {
  agent: 'codex',
  command: 'codex',
  package: '@openai/codex',
  version: '0.177.4',
  program: '@openai/codex/bin/codex.js',
  ready: /Ask Codex[^]*(default|medium|low|high).* · /,
  configure(sandbox, model) {
    writeConfig(sandbox, model.url);
    sandbox.onDispose(() => stopDaemon(sandbox));
    return { STAND_IN_KEY: 'dummy-key' };
  },
} satisfies RealCli;

export function providerAt(url: string, name = 'stand-in') {
  return {
    model_provider: name,
    model_providers: { [name]: { name, base_url: `${url}/v1`, env_key: 'STAND_IN_KEY' } },
  };
}

/** As it is once the user has approved our hooks. */
export function writeConfig(sandbox: Sandbox, url: string, more: object = {}) {
  const config = {
    ...providerAt(url),
    check_for_update_on_startup: false,
    notice: { model_migrations: { 'gpt-5.5': 'gpt-6-sol' } },
    analytics: { enabled: false },
    projects: { [sandbox.project]: { trust_level: 'trusted' } },
    hooks: { state: approvals(sandbox) },
    ...more,
  };
  sandbox.write('.codex/config.toml', stringify(config));
}

export function daemonPid(sandbox: Sandbox, name = 'daemon', folder = '.codex') {
  return readJson(join(sandbox.home, folder, `app-server-daemon/${name}.pid`)).pid as number | undefined;
}

/** The updater goes first, as it would start the daemon again. */
export async function stopDaemon(sandbox: Sandbox, folder?: string) {
  for (const name of ['daemon-updater', 'daemon']) {
    const pid = daemonPid(sandbox, name, folder);
    if (!pid || !processes.inspect(pid)?.argv[0]?.startsWith(sandbox.home)) continue;
    process.kill(pid, 'SIGKILL');
    await until(`the ${name} to end`, () => !processes.inspect(pid));
  }
}

function approvals(sandbox: Sandbox) {
  const [site] = codex.hookSites({ env: sandbox.env, hook: sandbox.managed.hook.replace(sandbox.home, '~') });
  const entries = site?.type === 'entries' ? site.entries : [];
  return Object.fromEntries(
    entries.map(({ path, value }) => {
      const event_name = path[1]!.replace(/\B[A-Z]/g, '_$&').toLowerCase();
      const [{ command, timeout, type }] = (value as { hooks: [Record<string, unknown>] }).hooks;
      const identity = JSON.stringify({ event_name, hooks: [{ async: false, command, timeout, type }] });
      const trusted_hash = `sha256:${createHash('sha256').update(identity).digest('hex')}`;
      return [`${site!.file}:${event_name}:0:0`, { trusted_hash }];
    }),
  );
}
