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
import { operandsIn, waitsForInput } from './command-line.ts';
import { configFolder } from './config.ts';
import { hookProblem, hookSites } from './hooks.ts';
import { locksFolder } from './openings.ts';
import { oneShot, unreproducibleRoute } from './provider.ts';
import { resume } from './resume.ts';
import { homeOfTranscript, namesOf, threadField } from './threads.ts';
import { titleShape } from './title-shape.ts';
import { lastReview, openingOf, planBehind, transcriptOf } from './transcript.ts';
import { witness } from './witness.ts';

const GOAL_MARK = '• Goal active Objective:';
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
  resume,
  hookVariables: ['CODEX_HOME'],
  titleShape,
  screen: {
    banner: 'OpenAI Codex',
    furniture: /^› Ask (\w+ to do anything|a follow-up question)|^\W{0,2}Worked for <?\d+[hms]\b|^~(\/\S*)?$/,
    aside: /^(>_ OpenAI Codex \(v|Tip: |\S+( \w+){1,2} · [~/])/,
  },
  paneVariables: /^CODEX_THREAD_ID$/,
  read,
  witness,
  quietStart: { traces: (env) => [locksFolder(configFolder(env))], appliesTo: waitsForInput },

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
  const command = operandsIn(argv)[0];
  // `ps` splits a prompt into words, and many a prompt begins with "review".
  const isReview = command === 'review' && threadField(transcript, 'originator') !== 'codex-tui';
  if (command === 'exec' || command === 'e' || isReview) return asHeadless(event);

  const shared = command === 'app-server' ? DAEMON : undefined;
  const route = { model: textOf(payload.model) };
  const source = threadField(transcript, 'thread_source');
  if (source === 'tui_side_chat') {
    const state = event.state === 'waiting' ? event.state : undefined;
    return { ...event, id: threadField(transcript, 'forked_from_id'), child: true, state, shared };
  }
  // `/review` reports under the conversation's id, but with a transcript of its own and with no end of turn.
  if (source === 'subagent' && !event.child) {
    const review = { ...event, state: undefined, shared };
    if (event.signal.type !== 'prompt') return review;
    const main = transcriptOf(homeOfTranscript(transcript) ?? '', event.id);
    const subject = lastReview(main) ?? event.signal.text;
    const task = /^review\b/i.test(subject) ? subject : `Review: ${subject}`;
    const report = withTask({ ...review, transcript: main, route }, task, subject, REVIEW_MARK);
    return openingOf(main).review ? asFirstPrompt(report) : report;
  }
  const report = withIndirectTask(mayReturn({ ...mayLackPrompt(event), transcript, shared, route }));
  return isBetweenTurns(event) ? withName(report, namesOf(event.id, transcript).given) : report;
}

/** A goal comes with no prompt, and an approved plan with one that only points to its file. */
function withIndirectTask(report: Report): Report {
  const { signal, transcript, child } = report;
  if (child) return report;
  if (signal.type === 'prompt') {
    const plan = planBehind(signal.text);
    return plan ? withTask(report, plan, signal.text) : report;
  }
  const goal = signal.type === 'start' && signal.origin === 'new' ? openingOf(transcript).goal : undefined;
  return goal ? asFirstPrompt(withTask({ ...report, state: 'working' }, goal, goal, GOAL_MARK)) : report;
}

/** Under the daemon, `shown` is what to look for on the screens in place of the text. */
function withTask(report: Report, text: string, shown: string, promptMark = DAEMON.promptMark): Report {
  const shared = report.shared && { ...report.shared, promptMark, shown };
  return { ...report, shared, signal: { type: 'prompt', text, returns: true } };
}

/** `/goal` and `/review` can begin a thread, which then has no start and prompt of the usual kind. */
function asFirstPrompt(report: Report): Report {
  return report.signal.type === 'prompt' ? { ...report, signal: { ...report.signal, isFirst: true } } : report;
}
