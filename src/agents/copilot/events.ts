import { parseObject, textOf } from '../../system/json.ts';
import { isHeadless } from '../shared/arguments.ts';
import { asHeadless, isBetweenTurns, mayReturn, readHookEvent, withName } from '../shared/hook-events.ts';
import type { HookCall, Report } from '../types.ts';
import { givenName, hadNoTurnBefore, isFreshFork, recentEvents } from './session-files.ts';

/**
 * `permissionRequest` also fires for what is allowed without asking. `sessionEnd` comes late, and for one of several
 * open sessions, so only the end of the process tells that Copilot has left.
 */
export const EVENTS: ReadonlyMap<string, string> = new Map([
  ['sessionStart', 'SessionStart'],
  ['userPromptSubmitted', 'UserPromptSubmit'],
  ['preToolUse', 'PreToolUse'],
  ['postToolUse', 'PostToolUse'],
  ['notification', 'Notification'],
  ['agentStop', 'Stop'],
]);

/** The variable is not enough, as every program that Copilot starts inherits it. */
export function isCopilot({ env, argv }: HookCall): boolean {
  return env.COPILOT_CLI !== undefined && argv.slice(0, 2).some((argument) => /(^|\/)copilot(\/|$)/.test(argument));
}

/** Our own hooks get camelCase fields, and Claude's get Claude's. */
export function readCopilot(call: HookCall): Report | undefined {
  const { payload, env } = call;
  const name = EVENTS.get(call.event) ?? String(payload.hook_event_name);
  if (![...EVENTS.values()].includes(name)) return undefined;
  const input = payload.toolArgs ?? payload.tool_input;
  const event = readHookEvent(
    {
      ...payload,
      prompt: asTyped(textOf(payload.prompt) ?? ''),
      session_id: payload.sessionId ?? payload.session_id,
      tool_name: payload.toolName ?? payload.tool_name,
      tool_input: typeof input === 'string' ? parseObject(input) : input,
    },
    name,
  );
  if (!event?.id) return undefined;
  if (isHeadless(call)) return asHeadless(event);
  // A sub-agent has a session id of its own, and not all of its events name the parent.
  if (!isBetweenTurns({ ...event, child: false })) return { ...event, child: true };
  if (event.child || payload.parentAgentId || payload.parent_agent_id) return undefined;

  const { id, signal } = event;
  const isFork = signal.type === 'start' && signal.origin === 'resume' && isFreshFork(recentEvents(env, id));
  const report: Report = {
    ...event,
    signal: isFork ? { type: 'start', origin: 'fork' } : signal,
    // The start comes with the first prompt, and may be handled after it.
    state: signal.type === 'start' ? 'working' : event.state,
  };
  // A name given at launch counts as a rename only once the conversation is known to be new.
  if (signal.type === 'prompt')
    report.signal = {
      ...signal,
      isFirst: hadNoTurnBefore(env, id, new Date(payload.timestamp as number | string).getTime()),
    };
  return withName(mayReturn(report), givenName(env, id));
}

/** Plan mode and `/review` put instructions of Copilot's own around what was typed. */
function asTyped(prompt: string): string {
  const text = prompt.replace(/^\[\[[A-Z_]+\]\] /, '');
  if (text.startsWith('I want to create an implementation plan.'))
    return /^My request: ([^]*)/m.exec(text)?.[1] ?? text;
  if (!text.startsWith('The user has requested a code review via the /review command.')) return text;
  return `/review ${/^Additional instructions: ([^]*)/m.exec(text)?.[1] ?? ''}`;
}
