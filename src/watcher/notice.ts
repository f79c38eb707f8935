import { agentNamed } from '../agents/index.ts';
import type { Report } from '../agents/types.ts';
import { UserError } from '../errors.ts';
import type { Environment } from '../environment.ts';
import type { ProcessInfo } from '../processes.ts';
import { retainPrompt } from '../title/prompt.ts';
import { redact } from '../title/redact.ts';
import { oneLine } from '../title/text.ts';
import type { Envelope } from './envelope.ts';

const LONGEST_ACTIVITY = 120;
/** Far more than is shown, so that the cut cannot fall inside a secret that starts in view. */
const REDACTED_SPAN = 8192;

/** An adapter's report with its text redacted and cut, so that nothing raw or large is held while it waits. */
export interface Notice extends Report {
  agent: string;
  sender: ProcessInfo;
  env: Environment;
  at: number;
}

export function noticeFrom({ agent, event, env, payload, at }: Envelope, sender: ProcessInfo): Notice | undefined {
  const adapter = agentNamed(agent);
  if (!adapter) throw new UserError(`there is no agent named ${agent}`);
  const report = adapter.read({ payload, event, env, argv: sender.argv });
  if (!report) return undefined;
  const { signal } = report;
  return {
    ...report,
    agent: report.agent ?? agent,
    signal: signal.type === 'prompt' ? { ...signal, text: retainPrompt(signal.text) } : signal,
    name: safeLine(report.name),
    nativeTitle: safeLine(report.nativeTitle),
    activity: safeLine(report.activity, LONGEST_ACTIVITY),
    cwd: report.cwd ?? env.PWD,
    sender,
    env,
    at,
  };
}

export function safeLine(text: string | undefined, longest?: number): string | undefined {
  // The copy lets go of a huge payload, which a mere slice would keep in memory.
  return text ? structuredClone(oneLine(redact(text.slice(0, REDACTED_SPAN)), longest)) || undefined : undefined;
}
