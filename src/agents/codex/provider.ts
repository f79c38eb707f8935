import { join } from 'node:path';
import { UserError } from '../../errors.ts';
import type { Environment } from '../../system/environment.ts';
import { isObject, section, textOf, type JsonObject } from '../../system/json.ts';
import { processes } from '../../system/processes.ts';
import { firstOption, optionValues } from '../shared/arguments.ts';
import { readJson } from '../shared/config-files.ts';
import { WORK_FOLDER, type AgentSession, type OneShot, type OneShotRequest } from '../types.ts';
import { configFolder, configLayers, profileIn } from './config.ts';
import { threadField } from './threads.ts';

const CHEAP_MODEL = 'gpt-6-luna';
const ROUTING_OPTIONS = ['--oss', '--local-provider', '--remote', '--cloud'];
/** Overrides that are known to leave the account and the endpoint alone. */
const HARMLESS_OVERRIDE =
  /^(model|model_(reasoning\w*|verbosity)|approval\w*|sandbox\w*|tui|web_search|notify|personality|service_tier|projects|hooks|mcp_servers|shell_environment_policy|\w*instructions\w*)\s*[.=]/;

const UNSAFE_FEATURES = ['hooks', 'shell_tool', 'apps', 'plugins'];
const NEEDLESS_FEATURES = [
  'view_image',
  'goals',
  'sleep_tool',
  'shell_snapshot',
  'image_generation',
  'memories',
  'unbounded_connection_retries',
];
const LEAN_SETTINGS = [
  'project_doc_max_bytes=0',
  'agents.enabled=false',
  'developer_instructions=""',
  'model_reasoning_effort=low',
  'include_permissions_instructions=false',
  'include_environment_context=false',
  'skills.include_instructions=false',
  'tools.experimental_request_user_input.enabled=false',
];

/** There is no shorter command to fall back on: without our model catalog, Codex offers tools that write and run things. */
export function oneShot({ system, user, model, wantsOwnModel, env, session }: OneShotRequest): OneShot {
  const profile = session && profileIn(session.argv);
  const layers = configLayers(env, profile);
  if (!layers) throw new UserError('its settings are not valid TOML');
  const isOpenAi = providerIn(layers) === 'openai' && !setting(layers, 'openai_base_url') && !env.OPENAI_BASE_URL;
  const own = session?.route?.model || setting(layers, 'model');
  const chosen = model || (isOpenAi && !wantsOwnModel ? undefined : own) || CHEAP_MODEL;
  // Codex lets settings change only the providers that the user has defined.
  const provider = providerIn(layers);
  const isDefinedByUser = setting(layers, 'base_url', 'model_providers', provider) !== undefined;
  const noRetries = `model_providers={${JSON.stringify(provider)}={request_max_retries=0,stream_max_retries=0}}`;

  // An empty table would be merged with the user's, so each server is switched off by name.
  const servers = layers.flatMap((layer) => Object.keys(section(layer, 'mcp_servers')));
  const switchedOff = [...new Set(servers)].map((name) => `${JSON.stringify(name)}={enabled=false}`);
  const args = [
    'exec',
    '--skip-git-repo-check',
    '--ephemeral',
    '--sandbox=read-only',
    ...(profile ? [`--profile=${profile}`] : []),
    ...disable([...UNSAFE_FEATURES, ...NEEDLESS_FEATURES]),
    ...set([`mcp_servers={${switchedOff.join(',')}}`, 'notify=[]', 'approval_policy=never', 'web_search=disabled']),
    ...set([
      ...LEAN_SETTINGS,
      `model_catalog_json=${WORK_FOLDER}/models.json`,
      ...(isDefinedByUser ? [noRetries] : []),
    ]),
    `--model=${chosen}`,
    '-',
  ];
  return {
    model: chosen,
    commandLines: [args],
    rejectedArguments:
      /^(error: unexpected argument|Error: (unknown (feature flag|configuration field)|.*model_catalog_json))/im,
    retriesItself: !isDefinedByUser,
    // A `$name` in the text would make Codex upload the skill of that name.
    input: `${system}\n\n${user.replace(/\$(?=[\w-])/g, '＄')}`,
    // `codex exec` would bill this key, although the conversation uses the login.
    env: session && keyVariable(layers) !== 'CODEX_API_KEY' ? { CODEX_API_KEY: undefined } : {},
    files: { 'models.json': JSON.stringify({ models: [toolless(chosen, env)] }) },
  };
}

/** A project's own settings are not read, as Codex takes no provider from them. */
export function unreproducibleRoute(session: AgentSession): string | undefined {
  const { argv, env, id, transcript } = session;
  const overrides = optionValues(argv, '-c', '--config');
  if (firstOption(argv, ...ROUTING_OPTIONS) || overrides.some((override) => !HARMLESS_OVERRIDE.test(override))) {
    return 'its command line may choose its account or endpoint';
  }
  const layers = configLayers(env, profileIn(argv));
  if (!layers) return 'its settings are not valid TOML';
  if ((threadField(transcript, 'model_provider') ?? providerIn(layers)) !== providerIn(layers)) {
    return 'its settings name another provider than the conversation has';
  }
  // Until a hook has run, we cannot tell whether the pane's Codex or the daemon talks to the model.
  return !id && daemonDiffers(env, keyVariable(layers)) ? 'its daemon may use another account' : undefined;
}

function setting(layers: JsonObject[], key: string, ...table: string[]): string | undefined {
  return layers.map((layer) => textOf(section(layer, ...table)[key])).findLast(Boolean);
}

function providerIn(layers: JsonObject[]): string {
  return setting(layers, 'model_provider') ?? 'openai';
}

function keyVariable(layers: JsonObject[]): string | undefined {
  return setting(layers, 'env_key', 'model_providers', providerIn(layers));
}

function daemonDiffers(env: Environment, key: string | undefined): boolean {
  const { pid } = readJson(join(configFolder(env), 'app-server-daemon', 'daemon.pid'));
  const daemon = typeof pid === 'number' ? processes.environment(pid) : undefined;
  if (!daemon) return false;
  const names = Object.keys({ ...env, ...daemon });
  return names.some((name) => (name === key || /^(OPENAI|AWS|AZURE)_/.test(name)) && env[name] !== daemon[name]);
}

/** An entry for Codex's model catalog that offers no tools. The stock entry gives some that no option takes away. */
function toolless(slug: string, env: Environment): JsonObject {
  const { models } = readJson(join(configFolder(env), 'models_cache.json'));
  const known = Array.isArray(models) ? models.filter(isObject).find((entry) => entry.slug === slug) : undefined;
  return {
    slug,
    display_name: slug,
    base_instructions: 'Do as the message asks.',
    use_responses_lite: known?.use_responses_lite,
    supported_reasoning_levels: [{ effort: 'low', description: '' }],
    default_reasoning_summary: 'none',
    shell_type: 'disabled',
    experimental_supported_tools: [],
    visibility: 'list',
    supported_in_api: true,
    support_verbosity: false,
    priority: 0,
    truncation_policy: { mode: 'tokens', limit: 10_000 },
  };
}

function disable(features: string[]): string[] {
  return features.map((feature) => `--disable=${feature}`);
}

function set(settings: string[]): string[] {
  return settings.map((each) => `--config=${each}`);
}
