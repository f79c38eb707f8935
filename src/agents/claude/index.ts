import { join } from 'node:path';
import { textOf } from '../../system/json.ts';
import { isCopilot, readCopilot } from '../copilot/events.ts';
import { cursor } from '../cursor.ts';
import { readJson } from '../shared/config-files.ts';
import { withSystemPrompt } from '../shared/first-message.ts';
import { hookCommand } from '../shared/hook-command.ts';
import { asHeadless, mayLackPrompt, readHookEvent } from '../shared/hook-events.ts';
import { allHooksOff, hookGroups } from '../shared/hook-sites.ts';
import type { Agent, AgentSession, HookCall, Report } from '../types.ts';
import { configFolder } from './config.ts';
import { oneShot, unreproducibleRoute } from './provider.ts';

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

export const claude: Agent = {
  name: 'claude',
  label: 'Claude Code',
  commands: ['claude'],
  firstMessage: withSystemPrompt,
  screen: { banner: 'Claude Code', furniture: /^[>❯] Try "|^tmux [\w-]+ off · /i },
  hookVariables: ['CLAUDE_CODE_ENTRYPOINT', 'CLAUDE_CODE_SESSION_ATTENDED'],
  paneVariables:
    /^(CLAUDECODE$|CLAUDE_PID$|CLAUDE_PROJECT_DIR$|CLAUDE_CODE_(ENTRYPOINT|CHILD_SESSION|SESSION_|SSE_PORT))/,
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

  oneShot,
  unreproducibleRoute,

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
  const report = { ...mayLackPrompt(event), name: textOf(payload.session_title) };
  const headless = env.CLAUDE_CODE_SESSION_ATTENDED === '0' || env.CLAUDE_CODE_ENTRYPOINT?.startsWith('sdk');
  return headless ? asHeadless(report) : report;
}

function credit(agent: string, report: Report | undefined): Report | undefined {
  return report && { ...report, agent };
}
