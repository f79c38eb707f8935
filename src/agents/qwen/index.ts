import { join } from 'node:path';
import { textOf } from '../../system/json.ts';
import { firstOption, isHeadless } from '../shared/arguments.ts';
import { asOption } from '../shared/first-message.ts';
import { hookCommand } from '../shared/hook-command.ts';
import { asHeadless, isBetweenTurns, readHookEvent, withName } from '../shared/hook-events.ts';
import { allHooksOff, hookGroups } from '../shared/hook-sites.ts';
import { withoutMentionedFiles } from '../shared/mentions.ts';
import type { Agent, HookCall, Report } from '../types.ts';
import { configFolder, oneShot, unreproducibleRoute } from './provider.ts';
import { titleIn } from './transcript.ts';
import { witness } from './witness.ts';
import { resume } from './resume.ts';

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
const OPTIONS_THEN_PROMPT = /^((-[dsy]|--debug|--yolo|--sandbox|(-m|--model|--approval-mode)[ =]\S+) )*[^-]/;

export const qwen: Agent = {
  name: 'qwen',
  label: 'Qwen Code',
  commands: ['qwen'],
  resume,
  firstMessage: asOption('--prompt-interactive'),
  screen: { banner: 'Qwen Code', furniture: /^> Type your message|^Allow execution of/ },
  hookVariables: ['QWEN_CODE_MODEL', 'QWEN_HOME'],
  paneVariables: /^QWEN_(PROJECT_DIR$|CODE_((SESSION|PROMPT|AGENT)_ID$|PROJECT_DIR$|LAUNCHER_PID$|MESSAGING_))/,
  read,
  witness,

  hookSites: ({ env, hook }) => [
    {
      type: 'entries',
      file: join(configFolder(env), 'settings.json'),
      allowsComments: true,
      entries: hookGroups(EVENTS, { command: hookCommand(hook, 'qwen'), timeout: 5000 }),
    },
  ],
  afterInstall: 'It takes effect when Qwen next starts.',
  hookProblem: ({ env }) => allHooksOff(join(configFolder(env), 'settings.json')),

  oneShot,
  unreproducibleRoute,

  nativeTitle({ transcript }) {
    const { text, byUser } = titleIn(transcript);
    return byUser ? undefined : text;
  },
};

function read(call: HookCall): Report | undefined {
  const { payload, env } = call;
  // Every tool result comes as another prompt, an empty one.
  const isToolResult = payload.hook_event_name === 'UserPromptSubmit' && !payload.prompt;
  // The last chance to learn of a name that was given just before `/clear`.
  const isCleared = payload.hook_event_name === 'SessionEnd' && payload.reason === 'clear';
  const event = readHookEvent(
    { ...payload, prompt: withoutMentionedFiles(payload.prompt) },
    isToolResult ? 'PostToolUse' : isCleared ? 'Stop' : undefined,
  );
  if (!event) return undefined;
  if (isHeadless(call) || hasBarePrompt(call.argv)) return asHeadless(event);

  const model = env.QWEN_CODE_MODEL ?? textOf(payload.model);
  const transcript = textOf(payload.transcript_path);
  const report = { ...event, transcript, route: model ? { model } : undefined };
  if (!isBetweenTurns(event)) return report;
  const { text, byUser } = titleIn(transcript);
  return withName(report, byUser ? text : undefined);
}

/** Whether it was run as `qwen "text"`, which answers and exits. If this misses one, it still gets no title, as it sends no start. */
function hasBarePrompt(argv: readonly string[]): boolean {
  const script = argv.findIndex((argument, index) => index > 0 && !argument.startsWith('-'));
  const args = argv.slice(script + 1);
  return script > 0 && !firstOption(args, '-i', '--prompt-interactive') && OPTIONS_THEN_PROMPT.test(args.join(' '));
}
