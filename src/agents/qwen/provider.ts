import { join } from 'node:path';
import type { Environment } from '../../system/environment.ts';
import { foldersUpFrom } from '../../system/files.ts';
import { isObject, section, textOf, type JsonObject } from '../../system/json.ts';
import { homeFolder } from '../../system/paths.ts';
import { firstOption } from '../shared/arguments.ts';
import { readJson, readVariables } from '../shared/config-files.ts';
import { withoutMentions } from '../shared/mentions.ts';
import { ENV_FILE_MAY_ROUTE, obstacleInProject, PROJECT_CHOOSES_ROUTE } from '../shared/project-route.ts';
import type { AgentSession, OneShot, OneShotRequest } from '../types.ts';

const ROUTING_VARIABLE = /^(OPENAI|ANTHROPIC|GEMINI|GOOGLE|QWEN|DASHSCOPE)_|_(API_KEY|BASE_URL)$|^HTTPS?_PROXY$/i;
const ROUTING_OPTIONS = ['--auth-type', '--openai-base-url', '--openai-api-key', '--proxy', '--bare'];

/** Qwen can only exclude tools by name. A new tool that is missing here is offered, but a call to it ends the run. */
const TOOLS = `agent artifact ask_user_question create_sub_session cron_create cron_delete cron_list display_image edit
  enter_plan_mode enter_worktree exec exit_plan_mode exit_worktree get_goal glob grep_search image_gen list_agents
  list_directory loop_wakeup lsp monitor notebook_edit propose_goal read_file read_mcp_resource record_artifact
  record_source report_findings run_shell_command save_memory send_message skill task_create task_list task_stop
  task_update team_create team_delete todo_write tool_call tool_search update_goal web_fetch web_search workflow
  write_file zoom_image`.split(/\s+/);

export function configFolder(env: Environment): string {
  return env.QWEN_HOME?.replace(/^~(?=\/|$)/, () => homeFolder(env)) || join(homeFolder(env), '.qwen');
}

/** `--bare` would be leaner, but it forgets the key and the endpoint in the user's settings. */
export function oneShot({ system, user, model, wantsOwnModel, env, session }: OneShotRequest): OneShot {
  const chosen = model || (wantsOwnModel ? undefined : fastModel(env)) || session?.route?.model;
  const args = [
    '--safe-mode',
    '--chat-recording=false',
    '--max-tool-calls=0',
    ...(chosen ? [`--model=${chosen}`] : []),
    `--system-prompt=${system}`,
    '--output-format=text',
    `--exclude-tools=${TOOLS.join(',')}`,
  ];
  return {
    model: chosen,
    commandLines: [args],
    retriesItself: true,
    rejectedArguments: /^Unknown arguments?:/m,
    input: withoutMentions(user),
    env: { QWEN_CODE_NO_RELAUNCH: 'true', QWEN_SANDBOX: 'false' },
    fixedFolder: true,
  };
}

export function unreproducibleRoute(session: AgentSession): string | undefined {
  const { argv, env, route } = session;
  if (firstOption(argv, ...ROUTING_OPTIONS)) return 'its command line chooses its account or endpoint';
  if (!hasOneEndpoint(userSettings(env), route?.model)) {
    return 'its settings list several endpoints, and its model does not tell which it uses';
  }
  return obstacleInProject(session, (folder) => obstacleIn(folder, env));
}

function userSettings(env: Environment): JsonObject {
  return readJson(join(configFolder(env), 'settings.json'));
}

/** The model that the user chose for Qwen's own small tasks, if the settings tell its endpoint beyond doubt. */
function fastModel(env: Environment): string | undefined {
  const settings = userSettings(env);
  const name = textOf(settings.fastModel);
  return name && hasOneEndpoint(settings, name) ? name : undefined;
}

function obstacleIn(cwd: string, env: Environment): string | undefined {
  const inProject = (folder: string): boolean => folder !== homeFolder(env) && folder !== configFolder(env);
  const project = inProject(cwd) ? readJson(join(cwd, '.qwen', 'settings.json')) : {};
  const { baseUrl, generationConfig } = section(project, 'model');
  if (section(project, 'security').auth || project.modelProviders || project.proxy || baseUrl || generationConfig) {
    return PROJECT_CHOOSES_ROUTE;
  }

  // Qwen restarts itself after loading a .env file, so the file's variables are usually in its environment already.
  const variables = foldersUpFrom(cwd)
    .filter(inProject)
    .flatMap((folder) => [join(folder, '.qwen', '.env'), join(folder, '.env')])
    .flatMap((file) => Object.keys(readVariables(file, ROUTING_VARIABLE)))
    .concat(Object.keys(section(project, 'env')));
  return variables.some((name) => ROUTING_VARIABLE.test(name) && !env[name]) ? ENV_FILE_MAY_ROUTE : undefined;
}

/** The settings hold the last choice that any session made, which need not be this one's. */
function hasOneEndpoint(settings: JsonObject, model: string | undefined): boolean {
  const listed = Object.entries(section(settings, 'modelProviders')).flatMap(([type, provider]) => {
    const models: unknown = isObject(provider) ? provider.models : provider;
    return (Array.isArray(models) ? models : []).filter(isObject).map((entry) => ({ type, entry }));
  });
  if (listed.length === 0) return true;
  const matching = listed.filter(({ entry }) => model === undefined || entry.id === model);
  if (matching.length === 0) return (section(settings, 'model').name ?? model) === model;
  const endpoints = new Set(matching.map(({ type, entry }) => [type, entry.baseUrl, entry.envKey].join()));
  return endpoints.size === 1 && matching[0]?.type === section(settings, 'security', 'auth').selectedType;
}
