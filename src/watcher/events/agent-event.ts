import { readGeneric } from '../../agents/generic.ts';
import { agentNamed, agentWithCommand } from '../../agents/index.ts';
import type { Report, Signal } from '../../agents/types.ts';
import { withoutEvidentSecrets, withoutSecrets } from '../../secrets/shown.ts';
import type { Environment } from '../../system/environment.ts';
import { textOf } from '../../system/json.ts';
import type { ProcessInfo } from '../../system/process-table.ts';
import { ancestorsOf, processes } from '../../system/processes.ts';
import { processInSandbox } from '../../system/sandboxes.ts';
import { isShell, isShellCommand, programOf } from '../../text/command-line.ts';
import { withoutInstructions } from '../../text/instructions.ts';
import { oneLine } from '../../text/plain.ts';
import { retainPrompt } from '../../title/prompt/retain.ts';
import type { Envelope } from './envelope.ts';

export const LONGEST_ACTIVITY = 120;
/** How much of a text is redacted. It is far more than is shown, so that no secret in the shown part is cut in two. */
const REDACTED_SPAN = 8192;

/** An adapter's report with its text redacted and cut, so that nothing raw or large is held while it waits. */
export interface AgentEvent extends Report {
  agent: string;
  sender: ProcessInfo;
  env: Environment;
  at: number;
  writtenAt: number;
  /** From a witness of a process that has run no hook, and may be only the agent's wrapper. */
  provisional?: boolean;
}

export function agentEventFrom(envelope: Envelope, sender: ProcessInfo): AgentEvent | undefined {
  const { agent, event, env, payload, at, writtenAt } = envelope;
  const adapter = agentNamed(agent);
  const launch = readLaunch(envelope);
  const report = launch ?? (adapter?.read ?? readGeneric)({ payload, event, env, argv: sender.argv, pid: sender.pid });
  if (!report) return undefined;
  return {
    ...report,
    agent: report.agent ?? agent,
    signal: withSafePrompt(report.signal),
    shared: report.shared?.shown ? { ...report.shared, shown: safePrompt(report.shared.shown) } : report.shared,
    name: safeLine(report.name, undefined, withoutEvidentSecrets),
    nativeTitle: safeLine(report.nativeTitle),
    activity: safeLine(report.activity, LONGEST_ACTIVITY),
    cwd: report.cwd ?? env.PWD,
    sender: launch || adapter ? sender : behindScripts(sender, agent),
    env,
    at,
    writtenAt,
  };
}

export function safeLine(text: string | undefined, longest?: number, hideSecrets = withoutSecrets): string | undefined {
  // The copy lets go of a huge payload, which a mere slice would keep in memory.
  return text ? structuredClone(oneLine(hideSecrets(text.slice(0, REDACTED_SPAN)), longest)) || undefined : undefined;
}

export function isFromShell(envelope: Envelope): boolean {
  return readLaunch(envelope) !== undefined;
}

/** The shell hook and profiles name a program, which may be an agent's second command. */
function readLaunch({ agent: program, event, payload }: Envelope): Report | undefined {
  const agent = agentWithCommand(program)?.name;
  if (event === 'exit') return { agent, signal: { type: 'exit' } };
  if (event !== 'launch') return undefined;
  return { agent, signal: { type: 'launch', queued: payload.queued === true, prompt: textOf(payload.prompt) } };
}

function safePrompt(text: string): string {
  return retainPrompt(withoutInstructions(text));
}

function withSafePrompt(signal: Signal): Signal {
  if (signal.type === 'prompt') return { ...signal, text: safePrompt(signal.text) };
  return signal.type === 'launch' && signal.prompt ? { ...signal, prompt: retainPrompt(signal.prompt) } : signal;
}

/** Looks past the user's own script between the agent and the hook, whose end must not count as the agent's. */
function behindScripts(sender: ProcessInfo, agent: string): ProcessInfo {
  const isScript = isShell(sender.argv) && sender.pid !== sender.group && programOf(sender.argv) !== agent;
  const parent = isScript ? processes.inspect(sender.parent) : undefined;
  return parent?.group === sender.group ? behindScripts(parent, agent) : sender;
}

/** The process that an event came from, looking past a `sh -c` that only wraps the hook. */
export function senderOf(envelope: Envelope): ProcessInfo | undefined {
  const { sandbox, writtenAt } = envelope;
  const { caller, job } = sandbox ?? envelope;
  const inspect = (pid: number): ProcessInfo | undefined =>
    sandbox ? processInSandbox(sandbox.namespace, pid, writtenAt) : processes.inspect(pid);
  const direct = inspect(caller);
  const sender = direct && !isEnding(direct) ? direct : ((job ? inspect(job) : undefined) ?? direct);
  if (!sender || !wrapsHook(sender)) return sender;
  return ancestorsOf(sender).next().value ?? sender;
}

/** A wrapper ends just as we look. It is then still listed, but with no command line, or on macOS with only `(name)`. */
function isEnding({ argv }: ProcessInfo): boolean {
  return /^(\(.*\))?$/.test(argv.join(' '));
}

function wrapsHook({ argv }: ProcessInfo): boolean {
  return isShellCommand(argv) && argv.join(' ').includes('alera-titles/hook');
}
