import { join } from 'node:path';
import type { Environment } from '../environment.ts';
import { isObject, textOf, type JsonObject } from '../json.ts';
import { homeFolder } from '../paths.ts';
import { isCopilot, readCopilot } from './copilot/events.ts';
import { cursor } from './cursor.ts';
import { foldersUpFrom, readJson } from './files.ts';
import { allHooksOff, hookCommand, hookGroups } from './hook-command.ts';
import { asHeadless, readHookEvent } from './hook-events.ts';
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
      entries: hookGroups(EVENTS, { command: hookCommand(hook, 'claude'), timeout: 5 }),
    },
  ],

  hookProblem: ({ env }) => allHooksOff(join(configFolder(env), 'settings.json')),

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

function read(call: HookCall): Report | undefined {
  const { payload, env } = call;
  // Cursor and Copilot run Claude's hooks too. Where their own also report, the rules take a repeated event as one.
  if (payload.cursor_version !== undefined) return credit('cursor', cursor.read(call));
  if (isCopilot(call)) return credit('copilot', readCopilot(call));

  const event = readHookEvent(payload);
  if (!event) return undefined;
  const report = { ...event, name: textOf(payload.session_title) };
  const headless = env.CLAUDE_CODE_SESSION_ATTENDED === '0' || env.CLAUDE_CODE_ENTRYPOINT?.startsWith('sdk');
  return headless ? asHeadless(report) : report;
}

function credit(agent: string, report: Report | undefined): Report | undefined {
  return report && { ...report, agent };
}

function configFolder(env: Environment): string {
  return env.CLAUDE_CONFIG_DIR || join(homeFolder(env), '.claude');
}

function choosesRoute(settings: JsonObject): boolean {
  const variables = isObject(settings.env) ? Object.keys(settings.env) : [];
  return ROUTING_SETTINGS.some((key) => key in settings) || variables.some((name) => ROUTING_VARIABLE.test(name));
}
