import { dirname, join, resolve } from 'node:path';
import type { Environment } from '../../system/environment.ts';
import { foldersUpFrom, gitFolderOf, readText } from '../../system/files.ts';
import { isObject, section, textOf, type JsonObject } from '../../system/json.ts';
import { optionValues } from '../shared/arguments.ts';
import { readJson } from '../shared/config-files.ts';
import type { AgentSession, OneShot, OneShotRequest } from '../types.ts';
import { configFolder } from './config.ts';

const ROUTING_VARIABLE = /^(ANTHROPIC_|CLAUDE_CODE_(USE_|OAUTH|SKIP_)|AWS_|CLOUD_ML_|VERTEX_|GOOGLE_|HTTPS?_PROXY$)/i;
const CLAUDE_MODEL = /claude|^(default|best|haiku|sonnet|opus|opusplan)\b/i;
const ROUTING_SETTINGS = ['apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport', 'forceLoginMethod'];

export function oneShot({ system, user, model, env, session }: OneShotRequest): OneShot {
  const essential = ['-p', '--tools', '', '--strict-mcp-config', '--no-session-persistence'];
  const request = ['--model', model || cheapModel(env, session), '--system-prompt', system];
  return {
    attempts: [
      [...essential, '--safe-mode', '--disable-slash-commands', ...request],
      [...essential, '--settings', '{"disableAllHooks":true}', ...request],
    ],
    rejectedArguments: /^error: unknown option/m,
    input: user,
    // Without the first, `@/some/path` in a prompt uploads that file.
    env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: '1', CLAUDE_CODE_MAX_RETRIES: '0', MAX_THINKING_TOKENS: '0' },
  };
}

export function unreproducibleRoute({ argv, cwd, env }: AgentSession): string | undefined {
  if (argv.some((argument) => /^--setting(s|-sources)(=|$)/.test(argument))) {
    return 'it was started with settings of its own';
  }
  const routed = [...foldersUpFrom(cwd), ...mainCheckoutOf(cwd)]
    .map((folder) => join(folder, '.claude'))
    .filter((folder) => folder !== configFolder(env))
    .flatMap((folder) => [join(folder, 'settings.json'), join(folder, 'settings.local.json')])
    .concat(join(configFolder(env), 'settings.local.json'))
    .some((file) => choosesRoute(readJson(file)));
  return routed ? "the project's settings choose its account or endpoint" : undefined;
}

/** In a git worktree, Claude reads the local settings of the main checkout. */
function mainCheckoutOf(cwd: string): string[] {
  const gitFolder = gitFolderOf(cwd);
  const common = gitFolder && readText(join(gitFolder, 'commondir')).trim();
  return gitFolder && common ? [dirname(resolve(gitFolder, common))] : [];
}

/** Behind a gateway that serves another vendor's model, Haiku would be missing, or be somewhere the prompt has not been. */
function cheapModel(env: Environment, session: AgentSession | undefined): string {
  const settings = readJson(join(configFolder(env), 'settings.json'));
  const variables: JsonObject = { ...env, ...section(settings, 'env') };
  if (variables.ANTHROPIC_DEFAULT_HAIKU_MODEL) return 'haiku';
  const inProject = ['settings.local.json', 'settings.json'].map(
    (name) => session && readJson(join(session.cwd, '.claude', name)).model,
  );
  const chosen = [
    optionValues(session?.argv ?? [], '--model').at(-1),
    variables.ANTHROPIC_MODEL,
    ...inProject,
    settings.model,
  ].find(textOf);
  const models = [chosen, variables.ANTHROPIC_DEFAULT_SONNET_MODEL, variables.ANTHROPIC_DEFAULT_OPUS_MODEL].map(textOf);
  return models.find((name) => name && !CLAUDE_MODEL.test(name)) ?? 'haiku';
}

function choosesRoute(settings: JsonObject): boolean {
  const variables = isObject(settings.env) ? Object.keys(settings.env) : [];
  return ROUTING_SETTINGS.some((key) => key in settings) || variables.some((name) => ROUTING_VARIABLE.test(name));
}
