import { parseObject, section } from '../../system/json.ts';
import { isOfType } from './session-files.ts';

const ASKS_THE_USER = /^(ask_user|exit_plan_mode)$/;
const BOUNDS = ['permission.requested', 'permission.completed', 'tool.execution_start', 'tool.execution_complete'];

/** Whether a session's events leave a dialog open, its own or a sub-agent's, and when one last closed. */
export function dialogsIn(events: string[]): { isOpen: boolean; closedAt: number } {
  const open = new Set<unknown>();
  let closedAt = 0;
  const turnStart = events.findLastIndex(
    (line) =>
      isOfType(line, 'abort', 'session.resume') || (isOfType(line, 'user.message') && !parseObject(line)?.agentId),
  );
  for (const line of events.slice(turnStart + 1)) {
    // Only its hook tells of an MCP server's form, which is over when a tool ends.
    if (isOfType(line, 'hook.start') && line.includes('"notification_type":"elicitation_dialog"')) open.add('form');
    const event = isOfType(line, ...BOUNDS) ? parseObject(line) : undefined;
    if (!event) continue;
    const { requestId, toolCallId, toolName } = section(event, 'data');
    const key = requestId ?? toolCallId;
    const sizeBefore = open.size;
    if (event.type === 'permission.requested' || ASKS_THE_USER.test(String(toolName))) open.add(key);
    if (event.type === 'permission.completed' || event.type === 'tool.execution_complete') open.delete(key);
    if (event.type === 'tool.execution_complete') open.delete('form');
    if (open.size < sizeBefore) closedAt = Date.parse(String(event.timestamp));
  }
  return { isOpen: open.size > 0, closedAt };
}
