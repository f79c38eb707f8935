import { join } from 'node:path';
import { textOf } from '../system/json.ts';
import { homeFolder } from '../system/paths.ts';
import { describeTool } from './shared/activity.ts';
import { firstOption, isHeadless } from './shared/arguments.ts';
import { hookCommand } from './shared/hook-command.ts';
import { asHeadless, mayReturn, readHookEvent } from './shared/hook-events.ts';
import type { Agent, HookCall, Report } from './types.ts';

/** Cursor ignores the whole file if it names an unknown event. None of these events can grant or deny a permission. */
const EVENTS = new Map([
  ['sessionStart', 'SessionStart'],
  ['beforeSubmitPrompt', 'UserPromptSubmit'],
  ['postToolUse', 'PostToolUse'],
  ['afterAgentResponse', 'Stop'],
  ['stop', 'Stop'],
  ['sessionEnd', 'SessionEnd'],
]);

/** Written from Cursor's documentation, and not tested with Cursor. It has no `oneShot`: Cursor saves every chat. */
export const cursor: Agent = {
  name: 'cursor',
  label: 'Cursor',
  commands: ['cursor-agent'],
  resume: {
    args: (id) => ['--resume', id],
    folderVariables: ['CURSOR_CONFIG_DIR', 'XDG_CONFIG_HOME'],
    isRouteVariable: (name) => /^CURSOR_(API_KEY|AUTH_TOKEN|API_ENDPOINT)$/.test(name),
    routeOptions: ['--api-key', '--header', '-H'],
    skipsPermissions: /-f|--force|--yolo|--approve-mcps|--trust|--sandbox[= ]["']?disabled["']?/,
  },
  aliases: ['agent'],
  read,

  hookSites: ({ env, hook }) => [
    {
      type: 'entries',
      file: join(homeFolder(env), '.cursor', 'hooks.json'),
      allowsComments: false,
      requires: { version: 1 },
      // Cursor appends the payload as a here-document, which the `|| true` of the first version's command swallowed.
      earlierCommands: 'broken',
      entries: [...EVENTS.keys()].map((event) => {
        const answer = event === 'beforeSubmitPrompt' ? `echo '{"continue":true}'; ` : '';
        return { path: ['hooks', event], value: { command: answer + hookCommand(hook, 'cursor'), timeout: 5 } };
      }),
    },
  ],
};

function read(call: HookCall): Report | undefined {
  const { payload, argv } = call;
  // Cursor's editor runs the same hooks, from an Electron process that has a `--type` option.
  if (firstOption(argv, '--type')) return undefined;
  const name = String(payload.hook_event_name);
  const event = readHookEvent(
    {
      ...payload,
      session_id: payload.conversation_id ?? payload.session_id,
      source: 'new',
      last_assistant_message: payload.text,
      // The hook's working folder is Cursor's own, so the project comes from the payload.
      cwd: Array.isArray(payload.workspace_roots) ? payload.workspace_roots[0] : undefined,
    },
    EVENTS.get(name) ?? name,
  );
  if (!event) return undefined;
  // We hear of a tool only at its end.
  event.activity ??= describeTool(payload.tool_name, payload.tool_input);
  if (payload.is_background_agent === true || textOf(payload.parent_conversation_id) || isHeadless(call)) {
    return asHeadless(event);
  }
  // A reply can come in the middle of a turn, and nothing tells a sub-agent's tools and replies from its parent's.
  const state = name === 'afterAgentResponse' ? undefined : event.state;
  return mayReturn({ ...event, state, child: event.signal.type === 'activity' });
}
