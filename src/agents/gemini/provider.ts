import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Environment } from '../../system/environment.ts';
import { foldersUpFrom } from '../../system/files.ts';
import { section, textOf } from '../../system/json.ts';
import { homeFolder } from '../../system/paths.ts';
import { digest } from '../../text/digest.ts';
import { firstOption, optionValues } from '../shared/arguments.ts';
import { readJson, readVariables } from '../shared/config-files.ts';
import { withoutMentions } from '../shared/mentions.ts';
import { ENV_FILE_MAY_ROUTE, obstacleInProject, PROJECT_CHOOSES_ROUTE } from '../shared/project-route.ts';
import type { AgentSession, HookedProcess, OneShot, OneShotRequest } from '../types.ts';

const ROUTING_VARIABLE = /^(GEMINI_|GOOGLE_|CODE_ASSIST_|(HTTPS?|NO)_PROXY$)/i;

/** Gemini has no options for these, so they are the settings of the folder that it runs in. */
const LEAN_SETTINGS = {
  hooksConfig: { enabled: false },
  tools: { core: [], discoveryCommand: '' },
  skills: { enabled: false },
  ide: { enabled: false },
  experimental: { enableAgents: false },
  context: { includeDirectoryTree: false },
  general: { maxAttempts: 1 },
  output: { format: 'text' },
};

export function configFolder(env: Environment): string {
  return join(env.GEMINI_CLI_HOME || homeFolder(env), '.gemini');
}

export function oneShot({ system, user, model, wantsOwnModel, env, session }: OneShotRequest): OneShot {
  // Runs with different instructions share the folder, so the file is named after its content.
  const instructions = `${digest(12, system)}.md`;
  const essential = ['--allowed-mcp-server-names', 'none', '--extensions', 'none'];
  const loaded = envFile(env, session && !unreproducibleRoute(session) ? session.cwd : undefined);
  const chosen = model || (wantsOwnModel ? ownModel(env, session) : 'flash-lite');
  return {
    model: chosen,
    commandLines: chosen ? [[...essential, '--model', chosen], essential] : [essential],
    rejectedArguments: /^Unknown arguments?:/m,
    retriesItself: true,
    input: withoutMentions(user),
    env: {
      ...(loaded && readVariables(loaded, ROUTING_VARIABLE)),
      ...env,
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
      GEMINI_CLI_NO_RELAUNCH: 'true',
      GEMINI_SANDBOX: 'false',
      GEMINI_SYSTEM_MD: instructions,
    },
    // Gemini loads only the first `.env` that it finds. The empty one keeps out any that the conversation did not load.
    files: { '.gemini/settings.json': JSON.stringify(LEAN_SETTINGS), '.gemini/.env': '', [instructions]: system },
    fixedFolder: true,
  };
}

export function unreproducibleRoute(session: AgentSession): string | undefined {
  const { cwd, env } = session;
  const routingIn = (folder: string): Environment => readVariables(envFile(env, folder) ?? '', ROUTING_VARIABLE);
  return obstacleInProject(session, (folder) =>
    isDeepStrictEqual(routingIn(folder), routingIn(cwd)) ? obstacleIn(folder, session) : ENV_FILE_MAY_ROUTE,
  );
}

/** With redaction on, Gemini keeps from its hooks whatever looks like a key. */
export async function withholdsFromHooks(env: Environment, { cwd, isHiding }: HookedProcess): Promise<boolean> {
  const redacts = [configFolder(env), join(cwd, '.gemini')]
    .map((folder) => section(readJson(join(folder, 'settings.json')), 'security', 'environmentVariableRedaction'))
    .some(({ enabled }) => enabled === true);
  // The system's settings can turn it on too.
  return redacts || (await isHiding(ROUTING_VARIABLE)) === true;
}

function ownModel(env: Environment, session: AgentSession | undefined): string | undefined {
  const inSettings = textOf(section(readJson(join(configFolder(env), 'settings.json')), 'model').name);
  return optionValues(session?.argv ?? [], '-m', '--model').at(-1) || env.GEMINI_MODEL || inSettings;
}

function obstacleIn(cwd: string, { argv, env, id }: AgentSession): string | undefined {
  const user = readJson(join(configFolder(env), 'settings.json'));
  const project = join(cwd, '.gemini') === configFolder(env) ? {} : readJson(join(cwd, '.gemini', 'settings.json'));
  if (section(project, 'security').auth || project.modelConfigs) return PROJECT_CHOOSES_ROUTE;

  const file = envFile(env, cwd);
  const differs = [file, envFile(env)].some(
    (each) => each && Object.keys(readVariables(each, ROUTING_VARIABLE)).some((name) => env[name] === undefined),
  );
  const filtered = [user, project]
    .map((settings) => section(settings, 'advanced'))
    .some(({ ignoreLocalEnv, excludedEnvVars }) => ignoreLocalEnv || excludedEnvVars);
  // Only a hook proves that the folder is trusted, and so that Gemini has loaded its file whole.
  const doubtful = filtered || firstOption(argv, '--ignore-env') || (!id && file !== envFile(env));
  return differs && doubtful ? ENV_FILE_MAY_ROUTE : undefined;
}

/** The `.env` file that Gemini loads in a trusted folder or, with no folder, the user's own. */
export function envFile(env: Environment, folder?: string): string | undefined {
  return [...(folder ? foldersUpFrom(folder) : []), dirname(configFolder(env))]
    .flatMap((each) => [join(each, '.gemini', '.env'), join(each, '.env')])
    .find((file) => existsSync(file));
}
