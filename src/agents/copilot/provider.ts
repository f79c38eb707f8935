import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../../system/environment.ts';
import type { JsonObject } from '../../system/json.ts';
import { firstOption, optionValues } from '../shared/arguments.ts';
import { readJson } from '../shared/config-files.ts';
import type { AgentSession, HookedProcess, OneShot, OneShotRequest } from '../types.ts';
import { configFolder, modelOf } from './session-files.ts';

const LOGIN = /^(last_?)?logged_?in_?users?$|tokens$/i;
const ROUTING_SETTING = /^(model$|proxy|storeTokenPlaintext$)/;
const ROUTING_VARIABLE = /^(COPILOT|GH|GITHUB)_|_PROXY$/i;

/**
 * No option stops hooks, MCP servers or the saving of the session, so the run gets a temporary Copilot folder. Only the
 * login and the settings that choose the model and the proxy are copied into it.
 */
export function oneShot({ system, user, model, env, session }: OneShotRequest): OneShot {
  // Copilot serves several vendors' models, so any but the conversation's own could send the prompt somewhere new.
  const chosen = model || (session && modelInUse(session));
  // The list names a tool that does not exist, because an empty list would leave every tool on.
  const essential = ['--silent', '--available-tools=none', '--disable-builtin-mcps'];
  const request = chosen ? [`--model=${chosen}`] : [];
  return {
    model: chosen,
    retriesItself: true,
    commandLines: [
      [...essential, '--no-custom-instructions', '--no-auto-update', '--no-remote-export', ...request],
      [...essential, ...request],
    ],
    rejectedArguments: /^error: (unexpected argument|unknown option)/m,
    input: `${system}\n\n${user}`,
    env: { COPILOT_HOME: 'home', COPILOT_ALLOW_ALL: 'false', COPILOT_PROVIDERS_CONFIG: providersFile(env) },
    files: {
      'home/config.json': JSON.stringify(pick(env, 'config.json', LOGIN)),
      'home/settings.json': JSON.stringify({
        ...pick(env, 'config.json', ROUTING_SETTING),
        ...pick(env, 'settings.json', ROUTING_SETTING),
      }),
    },
  };
}

export function unreproducibleRoute({ argv, env }: AgentSession): string | undefined {
  if (firstOption(argv, '--connect', '--config-dir')) return 'its command line chooses its account or endpoint';
  return providersFile(env) ? 'its providers.json lets each session choose an endpoint' : undefined;
}

/** No hook gets the variables with its tokens or its provider's address. A Copilot with a stored login needs none. */
export async function withholdsFromHooks(_: Environment, { isHiding }: HookedProcess): Promise<boolean> {
  return (await isHiding(ROUTING_VARIABLE)) ?? true;
}

function modelInUse({ argv, env, id }: AgentSession): string | undefined {
  return (id && modelOf(env, id)) || optionValues(argv, '--model').at(-1);
}

function providersFile(env: Environment): string | undefined {
  const file = join(configFolder(env), 'providers.json');
  return env.COPILOT_PROVIDERS_CONFIG || (existsSync(file) ? file : undefined);
}

function pick(env: Environment, name: string, keys: RegExp): JsonObject {
  return Object.fromEntries(Object.entries(readJson(join(configFolder(env), name))).filter(([key]) => keys.test(key)));
}
