import { textOf } from '../../system/json.ts';
import {
  asHeadless,
  isBetweenTurns,
  mayLackPrompt,
  mayReturn,
  readHookEvent,
  withName,
} from '../shared/hook-events.ts';
import type { Agent, HookCall, Report, SharedServer } from '../types.ts';
import { configFolder } from './config.ts';
import { hookProblem, hookSites } from './hooks.ts';
import { oneShot, unreproducibleRoute } from './provider.ts';
import { namesOf, threadField } from './threads.ts';
import { titleShape } from './title-shape.ts';

const TAKES_A_VALUE =
  /^(-[cmpsCai]|--(config|model|profile|sandbox|cd|ask-for-approval|image|enable|disable|add-dir|local-provider))$/;
const REVIEW_MARK = '>> Code review started:';
/** Codex puts only this much of a thread's id in the terminal title. */
const ID_IN_TITLE = 29;
const DAEMON: SharedServer = {
  promptMark: '›',
  homeOf: configFolder,
  isNamedIn: (terminalTitle, id) => terminalTitle.includes(id.slice(0, ID_IN_TITLE)),
  fix: 'If it was typed in a pane, send another prompt there, or start Codex with --no-daemon',
};

export const codex: Agent = {
  name: 'codex',
  label: 'Codex',
  commands: ['codex'],
  hookVariables: ['CODEX_HOME'],
  titleShape,
  screen: { banner: 'OpenAI Codex', furniture: /^› Ask \w+ to do anything|^Worked for <?\d+[hms]\b/ },
  paneVariables: /^CODEX_THREAD_ID$/,
  read,

  hookSites,
  afterInstall: 'Codex runs no hook until you approve it: start `codex`, and trust ours under "Hooks need review".',
  hookProblem,

  oneShot,
  unreproducibleRoute,

  namesConversations: true,
  nativeTitle: ({ id, transcript }) => (id ? namesOf(id, transcript).derived : undefined),
};

function read({ payload, argv }: HookCall): Report | undefined {
  const event = readHookEvent(payload);
  // Codex reports a conversation's end long after the user left it, so that says nothing of the pane.
  if (!event?.id || event.signal.type === 'end') return undefined;
  const transcript = textOf(payload.transcript_path);
  const command = commandIn(argv);
  // `ps` splits a prompt into words, and many a prompt begins with "review".
  const isReview = command === 'review' && threadField(transcript, 'originator') !== 'codex-tui';
  if (command === 'exec' || command === 'e' || isReview) return asHeadless(event);

  const shared = command === 'app-server' ? DAEMON : undefined;
  const source = threadField(transcript, 'thread_source');
  if (source === 'tui_side_chat') {
    const state = event.state === 'waiting' ? event.state : undefined;
    return { ...event, id: threadField(transcript, 'forked_from_id'), child: true, state, shared };
  }
  // `/review` reports under the conversation's id, but with a transcript of its own and with no end of turn.
  if (source === 'subagent' && !event.child) {
    return mayReturn({ ...event, state: undefined, shared: shared && { ...shared, promptMark: REVIEW_MARK } });
  }
  const report = mayReturn({ ...mayLackPrompt(event), transcript, shared, route: { model: textOf(payload.model) } });
  return isBetweenTurns(event) ? withName(report, namesOf(event.id, transcript).given) : report;
}

/** The first word after the program that is no option. */
function commandIn(argv: readonly string[]): string | undefined {
  const args = argv.slice(argv.findIndex((argument) => /(^|\/)codex[^/]*$/.test(argument)) + 1);
  return args.find((argument, index) => !argument.startsWith('-') && !TAKES_A_VALUE.test(args[index - 1] ?? ''));
}
