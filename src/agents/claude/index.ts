import { join } from 'node:path';
import { textOf } from '../../system/json.ts';
import { isCopilot, readCopilot } from '../copilot/events.ts';
import { cursor } from '../cursor.ts';
import { firstOption } from '../shared/arguments.ts';
import { withSystemPrompt } from '../shared/first-message.ts';
import { hookCommand } from '../shared/hook-command.ts';
import { asHeadless, mayLackPrompt, readHookEvent } from '../shared/hook-events.ts';
import { allHooksOff, hookGroups } from '../shared/hook-sites.ts';
import type { Agent, AgentSession, HookCall, Report } from '../types.ts';
import { attachmentFiles, attachments, forkedFrom, workerOfConversation } from './background.ts';
import { configFolder } from './config.ts';
import { oneShot, unreproducibleRoute, withholdsFromHooks } from './provider.ts';
import { resume } from './resume.ts';
import { isGivenName, nameIn, readRecord } from './sessions.ts';
import { titleShape } from './terminal-title.ts';
import { isTeammate, witness } from './witness.ts';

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
  resume,
  titleShape,
  firstMessage: withSystemPrompt,
  screen: { banner: 'Claude Code', furniture: /^[>❯] Try "|^tmux [\w-]+ off · /i },
  hookVariables: ['CLAUDE_CODE_ENTRYPOINT', 'CLAUDE_CODE_SESSION_ATTENDED', 'CLAUDE_CONFIG_DIR'],
  paneVariables:
    /^(CLAUDECODE$|CLAUDE_PID$|CLAUDE_PROJECT_DIR$|CLAUDE_CODE_(ENTRYPOINT|CHILD_SESSION|SESSION_|SSE_PORT|MESSAGING_|CHILD_NOTES_DIR|STARTER_))/,
  withholdsFromHooks,
  read,
  witness,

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
    const record = workerOfConversation(configFolder(env), id) ?? readRecord(configFolder(env), pid);
    return record.sessionId === id ? nameIn(record, 'auto') : undefined;
  },
};

function read(call: HookCall): Report | undefined {
  const { payload, env } = call;
  // Cursor and Copilot run Claude's hooks too. Where their own also report, the rules take a repeated event as one.
  if (payload.cursor_version !== undefined) return credit('cursor', cursor.read(call));
  if (isCopilot(call)) return credit('copilot', readCopilot(call));

  const event = readHookEvent(payload);
  if (!event) return undefined;
  const report = { ...mayLackPrompt(event), ...givenName(call, event), transcript: textOf(payload.transcript_path) };
  if (env.CLAUDE_CODE_ENTRYPOINT?.startsWith('sdk')) return asHeadless(report);
  if (env.CLAUDE_CODE_SESSION_ATTENDED !== '0' || isTeammate(call.argv)) return report;
  return fromWorker(report, call) ?? asHeadless(report);
}

function givenName({ payload, env, pid = 0 }: HookCall, { signal }: Report): Partial<Report> {
  const name = textOf(payload.session_title);
  if (!name || !isGivenName(name, readRecord(configFolder(env), pid))) return {};
  return signal.type === 'start' ? { name, signal: { ...signal, named: true } } : { name };
}

/** A worker's end is not its viewer's, which goes on to show the list of workers. */
function fromWorker(report: Report, { env, argv, pid }: HookCall): Report | undefined {
  const folder = configFolder(env);
  const isWorker = firstOption(argv, '--bg-spare') || (pid !== undefined && readRecord(folder, pid).kind === 'bg');
  if (!isWorker || report.signal.type === 'end') return undefined;
  const viewers = (): number[] =>
    [...attachments(folder)].flatMap(([viewer, shown]) => (shown === pid ? [viewer] : []));
  const { signal, id } = report;
  const parent = signal.type === 'start' ? forkedFrom(folder, id) : undefined;
  return {
    ...report,
    signal: signal.type === 'start' ? { ...signal, parent } : signal,
    worker: { viewers, files: attachmentFiles(folder) },
  };
}

function credit(agent: string, report: Report | undefined): Report | undefined {
  return report && { ...report, agent };
}
