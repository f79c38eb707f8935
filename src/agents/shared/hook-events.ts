import type { Origin } from '../../conversation/types.ts';
import { textOf, type JsonObject } from '../../system/json.ts';
import type { Report } from '../types.ts';
import { describeTool } from './activity.ts';

const ORIGINS = new Map<unknown, Origin>([
  ['startup', 'new'],
  ['new', 'new'],
  ['clear', 'new'],
  ['resume', 'resume'],
  ['fork', 'fork'],
  ['branch', 'fork'],
]);
const ASKS_THE_USER = /^(AskUserQuestion|ask_user(_question)?|request_user_input)$/;
const DIALOG = /^(permission_prompt|elicitation_dialog|ToolPermission)$/;

/** A hook payload in the form that Claude Code began and other agents follow. `name` is the event in Claude's words. */
export function readHookEvent(payload: JsonObject, name: unknown = payload.hook_event_name): Report | undefined {
  const event = readEvent(payload, name);
  const id = textOf(payload.session_id);
  return event && id
    ? {
        ...event,
        id,
        child: payload.agent_id !== undefined,
        subAgent: textOf(payload.agent_id),
        cwd: textOf(payload.cwd),
      }
    : undefined;
}

/** For agents that go back to an earlier conversation with no start event. */
export function mayReturn(report: Report): Report {
  return report.signal.type === 'prompt' ? { ...report, signal: { ...report.signal, returns: true } } : report;
}

/** For agents that can work in a new conversation with no prompt: on an accepted plan, or on a goal. */
export function mayLackPrompt(report: Report): Report {
  const isAtWork = report.signal.type === 'activity' && report.activity !== undefined;
  return isAtWork ? { ...report, signal: { type: 'activity', promptless: true } } : report;
}

/** A headless run changes neither the pane's title nor its state. */
export function asHeadless(report: Report): Report {
  return { ...report, child: true, state: undefined };
}

/** True for a start, a prompt or a turn's end. These are rare enough for an adapter to read the agent's files at each. */
export function isBetweenTurns({ signal, state, child }: Report): boolean {
  return !child && (signal.type === 'prompt' || state === 'idle');
}

/** Only a change of name is a rename, so one given before the first prompt is held back until that prompt. */
export function withName(report: Report, name: string | undefined): Report {
  return report.signal.type === 'start' && report.signal.origin === 'new' ? report : { ...report, name };
}

function readEvent(payload: JsonObject, name: unknown): Report | undefined {
  const signal = { type: 'activity' } as const;
  const activity = describeTool(payload.tool_name, payload.tool_input);
  switch (name) {
    case 'SessionStart': {
      const origin = ORIGINS.get(payload.source);
      return origin ? { signal: { type: 'start', origin }, state: 'idle' } : { signal };
    }
    case 'UserPromptSubmit':
      return { signal: { type: 'prompt', text: textOf(payload.prompt) ?? '' }, state: 'working' };
    case 'PreToolUse':
      return { signal, state: ASKS_THE_USER.test(String(payload.tool_name)) ? 'waiting' : 'working', activity };
    case 'PostToolUse':
      // The tool has been shown since its start, and each activity costs a search for secrets.
      return { signal, state: 'working' };
    case 'PermissionRequest':
      return { signal, state: 'waiting', activity };
    case 'Notification':
      if (payload.notification_type === 'idle_prompt') return { signal, state: 'idle' };
      return DIALOG.test(String(payload.notification_type)) ? { signal, state: 'waiting' } : undefined;
    case 'Stop':
    case 'StopFailure':
    case 'Interrupt':
      return { signal, state: 'idle', activity: textOf(payload.last_assistant_message) };
    case 'SessionEnd':
      return payload.reason === 'clear' || payload.reason === 'resume' ? undefined : { signal: { type: 'end' } };
    default:
      return undefined;
  }
}
