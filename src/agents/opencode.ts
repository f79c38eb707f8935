import { existsSync, readdirSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { parse } from 'jsonc-parser';
import { UserError } from '../errors.ts';
import type { Environment } from '../system/environment.ts';
import { foldersUpFrom } from '../system/files.ts';
import { isObject, textOf, type JsonObject } from '../system/json.ts';
import { configHome, homeFolder, stateHome } from '../system/paths.ts';
import { pidExists } from '../system/processes.ts';
import { readGeneric } from './generic.ts';
import { readJson } from './shared/config-files.ts';
import { asOption } from './shared/first-message.ts';
import { pluginFile } from './shared/hook-sites.ts';
import { obstacleInProject } from './shared/project-route.ts';
import { isVendorVariable } from './shared/resuming.ts';
import { shapeOf } from './title-shape.ts';
import type { Agent, OneShotRequest } from './types.ts';

const PLUGIN = './plugins/alera-titles/tui.js';
const TITLER = 'alera-titles';

/** Both major versions, which share the command and the folder. */
export const opencode: Agent = {
  name: 'opencode',
  label: 'OpenCode',
  commands: ['opencode', 'opencode2'],
  resume: {
    args: (id) => ['--session', id],
    folderVariables: ['OPENCODE_CONFIG', 'OPENCODE_CONFIG_DIR', 'XDG_CONFIG_HOME', 'XDG_DATA_HOME'],
    isRouteVariable: (name) => isVendorVariable(name) || name === 'OPENCODE_CONFIG_CONTENT',
    routeOptions: ['attach', '--standalone', '--server'],
    skipsPermissions: /--auto|--yolo|--dangerously-skip-permissions/,
  },
  titleShape: shapeOf(/^(OpenCode|OC [|] .+)$/, [{ pattern: /^(OpenCode|OC [|] (?<name>.+))$/ }]),
  firstMessage: asOption('--prompt'),
  screen: { furniture: /^(?:▣ )?(?:Build|Plan) · \S|^△ Permission required/ },
  read: readGeneric,

  hookSites({ env, hook }) {
    const folder = env.OPENCODE_CONFIG_DIR || join(configHome(env), 'opencode');
    return [
      pluginFile('opencode', join(folder, PLUGIN), hook),
      // Version 2 finds the file by itself.
      {
        type: 'entries',
        file: join(folder, 'tui.json'),
        allowsComments: true,
        entries: [{ path: ['plugin'], value: PLUGIN }],
      },
    ];
  },
  afterInstall: 'It takes effect when OpenCode next starts.',

  /** For version 2, whose CLI would show the request in a process argument, save the session or lose the login. */
  serverCall(request) {
    const { system, user, model, env, session } = request;
    const service = session?.route?.via === 'version-1' ? undefined : runningService(env);
    if (!service) return undefined;
    const chosen = modelFor(request);
    const [, providerID, id] = /^([^/]+)\/(.+)/.exec(chosen ?? '') ?? [];
    if (model && !id) throw new UserError('its model must be given as provider/model');
    return {
      model: chosen,
      url: new URL('/api/experimental/generate/text', service.url),
      authorization: service.password && `Basic ${Buffer.from(`opencode:${service.password}`).toString('base64')}`,
      body: { prompt: `${system}\n\n${user}`, ...(id && { model: { providerID, id } }) },
      replyIn: ({ data }) => (isObject(data) ? textOf(data.text) : undefined),
    };
  },

  /** For version 1. */
  oneShot(request) {
    const { system, user, env } = request;
    const chosen = modelFor(request);
    const essential = ['run', '--pure', '--agent', TITLER, ...(chosen ? ['--model', chosen] : [])];
    const servers = userConfigs(env).flatMap(({ mcp }) => (isObject(mcp) ? Object.keys(mcp) : []));
    const config = {
      ...inlineConfig(env),
      agent: { [TITLER]: { mode: 'primary', prompt: system, permission: { '*': 'deny' } } },
      mcp: Object.fromEntries(servers.map((name) => [name, { enabled: false }])),
      share: 'disabled',
      snapshot: false,
    };
    return {
      model: chosen,
      retryNotice: /message="stream error".*\n/,
      // Without `--title`, OpenCode makes a second request to name this throwaway session.
      commandLines: [[...essential, '--title', TITLER, '--print-logs', '--log-level', 'ERROR'], essential],
      rejectedArguments: /Unrecognized flag|Unknown argument|^Positionals:/m,
      whenRejected: 'OpenCode 2 answers only while its service runs; start it with `opencode service start`',
      input: user,
      env: {
        OPENCODE_DB: ':memory:',
        OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
        OPENCODE_AUTO_SHARE: '0',
        OPENCODE_DISABLE_AUTOUPDATE: '1',
        OPENCODE_DISABLE_CLAUDE_CODE: '1',
        OPENCODE_DISABLE_PROJECT_CONFIG: '1',
      },
    };
  },

  unreproducibleRoute(session) {
    const { argv, env, route, isImagined } = session;
    if (!route?.model && !isImagined) return 'its model is not known yet';
    if (argv.some((argument) => /^(attach|--standalone|--server(=.*)?)$/.test(argument))) {
      return 'it uses a server of its own';
    }
    const inProject = obstacleInProject(session, (folder) => obstacleIn(folder, env));
    if (inProject) return inProject;
    const isVersion1 = route ? route.via === 'version-1' : !runningService(env);
    if (!isVersion1) return runningService(env) ? undefined : 'its service was not found';
    // The one-shot command loads no plugin, and any of them can change the login or the endpoint.
    const hasPlugins = userConfigs(env).some(listsPlugins) || userFolders(env).some(holdsPlugins);
    if (hasPlugins) return 'in version 1, its plugins may choose its account or endpoint';
    const hasTools = userFolders(env).some((folder) => holdsCode(folder, 'tool'));
    return hasTools ? 'in version 1, it would run the code of your custom tools' : undefined;
  },

  namesConversations: true,
};

/** OpenCode's default model may be another vendor's. So may its small one, which counts only at the conversation's. */
function modelFor({ model, wantsOwnModel, env, session }: OneShotRequest): string | undefined {
  const own = session?.route?.model;
  const small = userConfigs(env)
    .map((config) => textOf(config.small_model))
    .findLast(Boolean);
  return model || (!wantsOwnModel && own && small?.split('/')[0] === own.split('/')[0] ? small : own);
}

function obstacleIn(project: string, env: Environment): string | undefined {
  const folders = foldersUpFrom(project)
    .flatMap((folder) => [folder, join(folder, '.opencode')])
    .filter((folder) => !userFolders(env).includes(folder));
  const mayRoute =
    folders.flatMap(configsIn).some((config) => config.provider || config.providers || listsPlugins(config)) ||
    folders.filter((folder) => folder.endsWith('.opencode')).some(holdsPlugins) ||
    [env.OPENCODE_CONFIG, env.OPENCODE_CONFIG_DIR].some((path) => path && !isAbsolute(path));
  return mayRoute ? "the project's settings may choose its account or endpoint" : undefined;
}

/** Where version 2's own clients look for the shared service. */
function runningService(env: Environment): { url: string; password: string | undefined } | undefined {
  const { url, pid, password } = readJson(join(stateHome(env), 'opencode', 'service.json'));
  const runs = typeof pid === 'number' && pid > 0 && pidExists(pid);
  return runs && typeof url === 'string' && URL.canParse(url) ? { url, password: textOf(password) } : undefined;
}

function userFolders(env: Environment): string[] {
  const folders = [join(configHome(env), 'opencode'), join(homeFolder(env), '.opencode')];
  return env.OPENCODE_CONFIG_DIR ? [...folders, env.OPENCODE_CONFIG_DIR] : folders;
}

function userConfigs(env: Environment): JsonObject[] {
  const files = [join(configHome(env), 'opencode', 'config.json'), env.OPENCODE_CONFIG ?? ''];
  return [...userFolders(env).flatMap(configsIn), ...files.map(readJson), inlineConfig(env)];
}

function configsIn(folder: string): JsonObject[] {
  return ['opencode.json', 'opencode.jsonc'].map((name) => readJson(join(folder, name)));
}

function inlineConfig(env: Environment): JsonObject {
  const config: unknown = parse(env.OPENCODE_CONFIG_CONTENT ?? '');
  return isObject(config) ? config : {};
}

function listsPlugins({ plugin, plugins }: JsonObject): boolean {
  return [plugin, plugins].some((list) => Array.isArray(list) && list.length > 0);
}

function holdsPlugins(folder: string): boolean {
  return holdsCode(folder, 'plugin');
}

function holdsCode(folder: string, kind: 'plugin' | 'tool'): boolean {
  return [kind, `${kind}s`]
    .map((name) => join(folder, name))
    .some((path) => existsSync(path) && readdirSync(path).some((name) => name !== 'alera-titles' && name[0] !== '.'));
}
