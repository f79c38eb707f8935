import { join } from 'node:path';
import { section, textOf } from '../../system/json.ts';
import { isHeadless } from '../shared/arguments.ts';
import { readJson } from '../shared/config-files.ts';
import { asOption } from '../shared/first-message.ts';
import { hookCommand } from '../shared/hook-command.ts';
import { asHeadless, mayReturn, readHookEvent } from '../shared/hook-events.ts';
import { hookGroups } from '../shared/hook-sites.ts';
import { withoutMentionedFiles } from '../shared/mentions.ts';
import type { Agent } from '../types.ts';
import { configFolder, oneShot, unreproducibleRoute, withholdsFromHooks } from './provider.ts';
import { resume } from './resume.ts';
import { titleShape } from './terminal-title.ts';
import { hadNoReplyBefore } from './transcript.ts';
import { witness } from './witness.ts';

const EVENTS = new Map([
  ['SessionStart', 'SessionStart'],
  ['BeforeAgent', 'UserPromptSubmit'],
  ['BeforeTool', 'PreToolUse'],
  ['AfterTool', 'PostToolUse'],
  ['Notification', 'Notification'],
  ['AfterAgent', 'Stop'],
  ['SessionEnd', 'SessionEnd'],
]);
/** Gemini shows it while a hook runs, and `/hooks disable` takes it. */
const HOOK_NAME = 'pane-title';

export const gemini: Agent = {
  name: 'gemini',
  label: 'Gemini CLI',
  commands: ['gemini'],
  resume,
  hookVariables: ['GEMINI_CLI_HOME'],
  paneVariables: /^GEMINI_(SESSION_ID|CWD|PROJECT_DIR|PLANS_DIR)$/,
  withholdsFromHooks,
  titleShape,
  firstMessage: asOption('--prompt-interactive'),
  screen: { banner: 'Gemini CLI', furniture: /^> Type your message|^Allow execution of/ },

  read(call) {
    const { payload } = call;
    const name = EVENTS.get(String(payload.hook_event_name)) ?? '';
    const event = readHookEvent(
      { ...payload, prompt: withoutMentionedFiles(payload.prompt), last_assistant_message: payload.prompt_response },
      name,
    );
    if (!event) return undefined;
    if (isHeadless(call)) return asHeadless(event);
    const transcript = textOf(payload.transcript_path);
    const signal =
      event.signal.type === 'prompt'
        ? { ...event.signal, isFirst: hadNoReplyBefore(transcript, Date.parse(String(payload.timestamp))) }
        : event.signal;
    return mayReturn({ ...event, signal, transcript });
  },
  witness,

  hookSites: ({ env, hook }) => [
    {
      type: 'entries',
      file: join(configFolder(env), 'settings.json'),
      allowsComments: true,
      entries: hookGroups([...EVENTS.keys()], { name: HOOK_NAME, command: hookCommand(hook, 'gemini'), timeout: 5000 }),
    },
  ],
  afterInstall: 'It takes effect when Gemini next starts, in folders that you have told it to trust.',

  hookProblem({ env }) {
    const file = join(configFolder(env), 'settings.json');
    const { enabled, disabled } = section(readJson(file), 'hooksConfig');
    if (enabled === false) {
      return { cause: 'all hooks are switched off', fix: `Remove "hooksConfig.enabled" from ${file}` };
    }
    return Array.isArray(disabled) && disabled.includes(HOOK_NAME)
      ? { cause: 'our hooks are disabled', fix: `In Gemini, run /hooks enable ${HOOK_NAME}` }
      : undefined;
  },

  oneShot,
  unreproducibleRoute,
};
