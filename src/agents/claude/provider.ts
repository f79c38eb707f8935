import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import type { Environment } from '../../system/environment.ts';
import { foldersUpFrom, gitFolderOf, readText } from '../../system/files.ts';
import { section, textOf, type JsonObject } from '../../system/json.ts';
import { homeFolder } from '../../system/paths.ts';
import { firstOption, optionValues } from '../shared/arguments.ts';
import { readJson } from '../shared/config-files.ts';
import { obstacleInProject, PROJECT_CHOOSES_ROUTE } from '../shared/project-route.ts';
import type { AgentSession, HookedProcess, OneShot, OneShotRequest } from '../types.ts';
import { workerOfConversation } from './background.ts';
import { configFolder } from './config.ts';
import { readRecord } from './sessions.ts';

const ROUTING_VARIABLE = /^(ANTHROPIC_|CLAUDE_CODE_(USE_|OAUTH|SKIP_)|AWS_|CLOUD_ML_|VERTEX_|GOOGLE_|HTTPS?_PROXY$)/i;
const ROUTING_SETTINGS = ['apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport', 'forceLoginMethod'];
const CLAUDE_MODEL = /claude|^(default|best|haiku|sonnet|opus|opusplan)\b/i;
const CLOUDS = ['BEDROCK', 'VERTEX', 'FOUNDRY', 'MANTLE'];
const MANAGED_FOLDER = process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
/** Claude remembers an API key by this many of its last characters. */
const KEY_TAIL = 20;

const RUN_VARIABLES = {
  // Without this, `@/some/path` in a prompt uploads that file.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
  MAX_THINKING_TOKENS: '0',
  // Each of these three keeps Claude from sending a failed request again by itself.
  CLAUDE_CODE_MAX_RETRIES: '0',
  CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK: '1',
  CLAUDE_CODE_DISABLE_MODEL_ACCESS_FALLBACK: '1',
};

export function oneShot({ system, user, model, wantsOwnModel, env, session }: OneShotRequest): OneShot {
  const setup = setupOf(env);
  const own = ownModel(setup, session);
  const chosen = model || (wantsOwnModel ? own : smallModel(setup.variables, own));
  const variables = { ...RUN_VARIABLES, ...(leavesKeyUnused(setup, session) && { ANTHROPIC_API_KEY: '' }) };
  // The variables are given as settings too, since those in the user's settings would override the environment.
  const settings = JSON.stringify({ disableAllHooks: true, env: variables });
  const essential = ['-p', '--tools', '', '--strict-mcp-config', '--no-session-persistence', '--settings', settings];
  essential.push('--system-prompt', system, ...(chosen ? ['--model', chosen] : []));
  return {
    model: chosen,
    commandLines: [[...essential, '--safe-mode', '--disable-slash-commands'], essential],
    rejectedArguments: /^error: unknown option/m,
    input: user,
    env: variables,
  };
}

export function unreproducibleRoute(session: AgentSession): string | undefined {
  const { argv, env } = session;
  if (firstOption(argv, '--settings', '--setting-sources')) return 'it was started with settings of its own';
  if (!isAbsolute(configFolder(env))) return 'CLAUDE_CONFIG_DIR is a relative path';
  const record = readRecord(configFolder(env), session.pid);
  // A worker has the account of the process that started it, which its own variables do not show.
  const worker = workerOfConversation(configFolder(env), session.id);
  if (worker ? worker.jobId !== record.parkedJobId : /^(attach|agents)$/.test(argv[1] ?? '')) {
    return 'it runs in a background worker that another process started';
  }
  // Claude's own record of a running session keeps the folder that it was started in.
  const recorded = textOf(record.cwd);
  const startFolders = (): string[] => [...session.startFolders(), ...(recorded ? [recorded] : [])];
  return obstacleInProject({ ...session, startFolders }, (project) => {
    const routed = [...foldersUpFrom(project), ...mainCheckoutOf(project)]
      .map((folder) => join(folder, '.claude'))
      .filter((folder) => folder !== configFolder(env))
      .flatMap((folder) => [join(folder, 'settings.json'), join(folder, 'settings.local.json')])
      .concat(join(configFolder(env), 'settings.local.json'))
      .some((file) => choosesRoute(readJson(file)));
    return routed ? PROJECT_CHOOSES_ROUTE : undefined;
  });
}

/** No hook gets `CLAUDE_CODE_OAUTH_TOKEN`, and with scrubbing on none gets any key. */
export async function withholdsFromHooks(env: Environment, { isHiding }: HookedProcess): Promise<boolean> {
  if (isOn(env.CLAUDE_CODE_SUBPROCESS_ENV_SCRUB)) return true;
  // Where the token cannot be ruled out, a request without it would go to the account of a stored login.
  return (await isHiding(/^CLAUDE_CODE_OAUTH_TOKEN$/)) ?? hasStoredLogin(setupOf(env));
}

/** What Claude reads at its start in any folder. */
interface Setup {
  folder: string;
  /** Its `.claude.json`, which holds the login and the user's answers to its questions. */
  state: JsonObject;
  settings: JsonObject;
  /** The environment, overridden by the `env` of its files. */
  variables: JsonObject;
}

function setupOf(env: Environment): Setup {
  const folder = configFolder(env);
  const olderState = join(folder, '.config.json');
  const state = readJson(
    existsSync(olderState) ? olderState : join(env.CLAUDE_CONFIG_DIR || homeFolder(env), '.claude.json'),
  );
  const user = readJson(join(folder, 'settings.json'));
  const managed = readJson(join(MANAGED_FOLDER, 'managed-settings.json'));
  const variables = { ...env, ...section(state, 'env'), ...section(user, 'env'), ...section(managed, 'env') };
  return { folder, state, settings: { ...user, ...managed }, variables };
}

/** A conversation uses `ANTHROPIC_API_KEY` only once the user has approved it, while `claude -p` always would. */
function leavesKeyUnused(setup: Setup, session: AgentSession | undefined): boolean {
  const { state, settings, variables } = setup;
  const key = textOf(variables.ANTHROPIC_API_KEY)?.trim().slice(-KEY_TAIL);
  const { approved, rejected } = section(state, 'customApiKeyResponses');
  const isIn = (list: unknown): boolean => Array.isArray(list) && list.includes(key);
  // With `--bare`, Claude knows no login.
  if (!key || isIn(approved) || firstOption(session?.argv ?? [], '--bare')) return false;
  return isIn(rejected) || Boolean(settings.apiKeyHelper || variables.CLAUDE_CODE_OAUTH_TOKEN) || hasStoredLogin(setup);
}

function hasStoredLogin({ folder, state }: Setup): boolean {
  return Boolean(state.oauthAccount || state.primaryApiKey) || existsSync(join(folder, '.credentials.json'));
}

function isOn(value: unknown): boolean {
  return /^(1|true|yes|on)$/i.test(String(value));
}

/** Undefined where nothing names a model, so that the conversation has Claude's default. */
function ownModel({ settings, variables }: Setup, session: AgentSession | undefined): string | undefined {
  const inProject = (session?.startFolders() ?? []).flatMap((folder) =>
    ['settings.local.json', 'settings.json'].map((name) => readJson(join(folder, '.claude', name)).model),
  );
  const onCommandLine = optionValues(session?.argv ?? [], '--model').at(-1);
  return [onCommandLine, variables.ANTHROPIC_MODEL, ...inProject, settings.model].map(textOf).find(Boolean);
}

/** Haiku is often not enabled in a cloud account. Behind a gateway for another vendor, it may even be another account. */
function smallModel(variables: JsonObject, own: string | undefined): string | undefined {
  const configured = textOf(variables.ANTHROPIC_SMALL_FAST_MODEL) || textOf(variables.ANTHROPIC_DEFAULT_HAIKU_MODEL);
  if (configured) return configured;
  if (CLOUDS.some((cloud) => isOn(variables[`CLAUDE_CODE_USE_${cloud}`]))) return own;
  const models = [own, variables.ANTHROPIC_DEFAULT_SONNET_MODEL, variables.ANTHROPIC_DEFAULT_OPUS_MODEL].map(textOf);
  return models.find((name) => name && !CLAUDE_MODEL.test(name)) ?? 'haiku';
}

/** In a git worktree, Claude reads the local settings of the main checkout. */
function mainCheckoutOf(cwd: string): string[] {
  const gitFolder = gitFolderOf(cwd);
  const common = gitFolder && readText(join(gitFolder, 'commondir')).trim();
  return gitFolder && common ? [dirname(resolve(gitFolder, common))] : [];
}

function choosesRoute(settings: JsonObject): boolean {
  const variables = Object.keys(section(settings, 'env'));
  return ROUTING_SETTINGS.some((key) => key in settings) || variables.some((name) => ROUTING_VARIABLE.test(name));
}
