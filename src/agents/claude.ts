import { join } from 'node:path';
import type { Origin } from '../conversation/types.ts';
import type { Environment } from '../environment.ts';
import { isObject, textOf, type JsonObject } from '../json.ts';
import { homeFolder } from '../paths.ts';
import { describeTool } from './activity.ts';
import { foldersUpFrom, readJson } from './files.ts';
import { hookCommand } from './hook-command.ts';
import type { Agent, AgentSession, HookCall, Report } from './types.ts';

const EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'PermissionRequest',
  'Notification',
  'Stop',
  'SessionEnd',
];
const ORIGINS: Record<string, Origin> = { startup: 'new', clear: 'new', resume: 'resume', fork: 'fork' };
const ROUTING_VARIABLE = /^(ANTHROPIC_|CLAUDE_CODE_(USE_|OAUTH|SKIP_)|AWS_|CLOUD_ML_|VERTEX_|GOOGLE_|HTTPS?_PROXY$)/i;
const ROUTING_SETTINGS = ['apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport', 'forceLoginMethod'];

export const claude: Agent = {
  name: 'claude',
  label: 'Claude Code',
  commands: ['claude'],
  read,

  hookSites: ({ env, hook }) => [
    {
      type: 'entries',
      file: join(configFolder(env), 'settings.json'),
      allowsComments: false,
      entries: EVENTS.map((event) => ({
        path: ['hooks', event],
        // Not `async`: the hook takes a few milliseconds, and waiting for it keeps events in order.
        value: { hooks: [{ type: 'command', command: hookCommand(hook, 'claude'), timeout: 5 }] },
      })),
    },
  ],

  hookProblem({ env }) {
    const file = join(configFolder(env), 'settings.json');
    if (readJson(file).disableAllHooks !== true) return undefined;
    return { cause: 'all hooks are switched off', fix: `Remove "disableAllHooks" from ${file}` };
  },

  oneShot({ system, user, model }) {
    const essential = ['-p', '--tools', '', '--strict-mcp-config', '--no-session-persistence'];
    const request = ['--model', model || 'haiku', '--system-prompt', system];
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
  },

  unreproducibleRoute({ argv, cwd, env }) {
    if (argv.some((argument) => /^--setting(s|-sources)(=|$)/.test(argument))) {
      return 'it was started with settings of its own';
    }
    const routed = foldersUpFrom(cwd)
      .map((folder) => join(folder, '.claude'))
      .filter((folder) => folder !== configFolder(env))
      .flatMap((folder) => [join(folder, 'settings.json'), join(folder, 'settings.local.json')])
      .concat(join(configFolder(env), 'settings.local.json'))
      .some((file) => choosesRoute(readJson(file)));
    return routed ? "the project's settings choose its account or endpoint" : undefined;
  },

  namesConversations: true,
  nativeTitle({ env, pid, id }: AgentSession) {
    const session = readJson(join(configFolder(env), 'sessions', `${pid}.json`));
    return session.sessionId === id && session.nameSource === 'auto' ? textOf(session.name) : undefined;
  },
};

function read({ payload, env }: HookCall): Report | undefined {
  // Cursor and Copilot run Claude's hooks too.
  if (payload.cursor_version !== undefined || env.COPILOT_CLI) return undefined;
  const headless = env.CLAUDE_CODE_SESSION_ATTENDED === '0' || env.CLAUDE_CODE_ENTRYPOINT?.startsWith('sdk');
  const event = readEvent(payload);
  const id = textOf(payload.session_id);
  if (!event || !id) return undefined;
  return {
    ...event,
    id,
    child: headless || payload.agent_id !== undefined,
    state: headless ? undefined : event.state,
    name: textOf(payload.session_title),
    cwd: textOf(payload.cwd),
  };
}

function readEvent(payload: JsonObject): Report | undefined {
  const signal = { type: 'activity' } as const;
  switch (payload.hook_event_name) {
    case 'SessionStart': {
      const origin = ORIGINS[String(payload.source)];
      return origin ? { signal: { type: 'start', origin }, state: 'idle' } : { signal };
    }
    case 'UserPromptSubmit':
      return { signal: { type: 'prompt', text: textOf(payload.prompt) ?? '' }, state: 'working' };
    case 'PreToolUse':
    case 'PostToolUse':
      return { signal, state: 'working', activity: describeTool(payload.tool_name, payload.tool_input) };
    case 'PermissionRequest':
      return { signal, state: 'waiting', activity: describeTool(payload.tool_name, payload.tool_input) };
    case 'Notification':
      // An interrupted turn fires no Stop, only the idle notice later on.
      if (payload.notification_type === 'idle_prompt') return { signal, state: 'idle' };
      return /^(permission_prompt|elicitation_dialog)$/.test(String(payload.notification_type))
        ? { signal, state: 'waiting' }
        : undefined;
    case 'Stop':
      return { signal, state: 'idle', activity: textOf(payload.last_assistant_message) };
    case 'SessionEnd':
      return payload.reason === 'clear' || payload.reason === 'resume' ? undefined : { signal: { type: 'end' } };
    default:
      return undefined;
  }
}

function configFolder(env: Environment): string {
  return env.CLAUDE_CONFIG_DIR || join(homeFolder(env), '.claude');
}

function choosesRoute(settings: JsonObject): boolean {
  const variables = isObject(settings.env) ? Object.keys(settings.env) : [];
  return ROUTING_SETTINGS.some((key) => key in settings) || variables.some((name) => ROUTING_VARIABLE.test(name));
}
