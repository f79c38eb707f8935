import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { Sandbox } from '../../helpers/sandbox.ts';
import type { RealCli } from '../real-cli.ts';

export default {
  agent: 'claude',
  command: 'claude',
  package: '@anthropic-ai/claude-code',
  version: '2.1.358',
  program: `@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`,
  ready: /❯/,
  configure(sandbox, model) {
    const state = {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: ['dummy-key'] },
      projects: { [sandbox.project]: { hasTrustDialogAccepted: true } },
    };
    sandbox.write('.claude.json', JSON.stringify(state));
    sandbox.write('.claude/settings.json', JSON.stringify({ permissions: { allow: ['Bash(claude -p:*)'] } }));
    sandbox.onDispose(() => stopBackground(sandbox));
    return {
      ANTHROPIC_BASE_URL: model.url,
      ANTHROPIC_API_KEY: 'dummy-key',
      DISABLE_TELEMETRY: '1',
      DISABLE_ERROR_REPORTING: '1',
      DISABLE_AUTOUPDATER: '1',
    };
  },
} satisfies RealCli;

/** The daemon and its workers outlive every pane. */
async function stopBackground(sandbox: Sandbox) {
  if (!existsSync(join(sandbox.home, '.claude/daemon'))) return;
  const { env } = sandbox;
  await execa('claude', ['daemon', 'stop', '--any'], { env, extendEnv: false, reject: false });
}
