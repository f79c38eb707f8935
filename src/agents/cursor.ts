import { join } from 'node:path';
import { textOf } from '../system/json.ts';
import { homeFolder } from '../system/paths.ts';
import { firstOption, isHeadless } from './shared/arguments.ts';
import { asHeadless, mayReturn, readHookEvent } from './shared/hook-events.ts';
import { hookCommand } from './shared/hook-sites.ts';
import type { Agent, HookCall, Report } from './types.ts';

/** One name that Cursor does not know switches off the whole file. None of these decides on a permission. */
const EVENTS = new Map([
  ['sessionStart', 'SessionStart'],
  ['beforeSubmitPrompt', 'UserPromptSubmit'],
  ['postToolUse', 'PostToolUse'],
  ['afterAgentResponse', 'Stop'],
  ['stop', 'Stop'],
  ['sessionEnd', 'SessionEnd'],
]);

/** Written from Cursor's documentation and never run. It has no one-shot command, as every chat is saved. */
export const cursor: Agent = {
  name: 'cursor',
  label: 'Cursor',
  commands: ['cursor-agent'],
  read,

  hookSites: ({ env, hook }) => [
    {
      type: 'entries',
      file: join(homeFolder(env), '.cursor', 'hooks.json'),
      allowsComments: false,
      requires: { version: 1 },
      entries: [...EVENTS.keys()].map((event) => {
        const answer = event === 'beforeSubmitPrompt' ? `echo '{"continue":true}'; ` : '';
        return { path: ['hooks', event], value: { command: answer + hookCommand(hook, 'cursor'), timeout: 5 } };
      }),
    },
  ],
};

function read(call: HookCall): Report | undefined {
  const { payload, argv } = call;
  // The editor reads the same hooks, and runs them from one of its Electron helpers.
  if (firstOption(argv, '--type')) return undefined;
  const name = String(payload.hook_event_name);
  const event = readHookEvent(
    {
      ...payload,
      session_id: payload.conversation_id ?? payload.session_id,
      source: 'new',
      last_assistant_message: payload.text,
      // User hooks start in Cursor's own folder.
      cwd: Array.isArray(payload.workspace_roots) ? payload.workspace_roots[0] : undefined,
    },
    EVENTS.get(name) ?? name,
  );
  if (!event) return undefined;
  if (payload.is_background_agent === true || textOf(payload.parent_conversation_id) || isHeadless(call)) {
    return asHeadless(event);
  }
  // A reply can come in the middle of a turn, and nothing tells a sub-agent's tools and replies from its parent's.
  const state = name === 'afterAgentResponse' ? undefined : event.state;
  return mayReturn({ ...event, state, child: event.signal.type === 'activity' });
}
