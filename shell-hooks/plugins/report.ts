import { spawn } from 'node:child_process';
import { homedir } from 'node:os';

/** The installer puts the hook's path here. It may start with `~`, so that this file works on other machines too. */
const HOOK: string = '@HOOK@';
const HOOK_TIMEOUT_MS = 5000;
const LONGEST_QUEUE = 100;
const LOOKUP_TIMEOUT_MS = 3000;
/** As much as the watcher reads of an activity. */
const LONGEST_ACTIVITY = 8192;

export type State = 'working' | 'waiting' | 'idle';

/** One call of the generic contract in `docs/hooks.md`. */
export interface Message {
  event: 'start' | 'prompt' | 'activity' | 'end';
  session_id?: string;
  parent_id?: string;
  child?: boolean;
  source?: 'new' | 'resume' | 'fork';
  prompt?: string;
  state?: State;
  activity?: string;
  session_name?: string;
  native_title?: string;
  cwd?: string;
  route?: { model?: string; via?: string };
}

export type Report = (message: Message) => void;

/** On the global object, since an agent may load its plugin again while calls are still on their way. */
const shared = globalThis as { aleraTitlesQueue?: { last: Promise<void>; length: number } };

/** Runs the hook in the background, one call at a time so that events keep their order. */
export function reporter(agent: string, pid: number = process.pid): Report {
  const queue = (shared.aleraTitlesQueue ??= { last: Promise.resolve(), length: 0 });
  return (message) => {
    if (queue.length >= LONGEST_QUEUE && message.event === 'activity') return;
    const payload = JSON.stringify({ ...message, activity: message.activity?.slice(0, LONGEST_ACTIVITY) });
    queue.length++;
    queue.last = queue.last
      .then(() => runHook([agent, message.event, String(pid)], payload))
      .catch(ignore)
      .finally(() => queue.length--);
  };
}

/** The handler as an agent may call it: it returns at once, returns nothing and never throws. */
export function quietly<Args extends unknown[]>(handler: (...args: Args) => unknown): (...args: Args) => void {
  return (...args) => {
    try {
      Promise.resolve(handler(...args)).catch(ignore);
    } catch {
      // A title is never worth a failed turn.
    }
  };
}

/** Undefined when the agent fails to answer in time. */
export async function lookUp<Answer>(ask: () => Promise<Answer>): Promise<Answer | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<undefined>(
    (resolve) => (timer = setTimeout(() => resolve(undefined), LOOKUP_TIMEOUT_MS)),
  );
  timer?.unref();
  const answer = await Promise.race([Promise.resolve().then(ask).catch(ignore), timeout]);
  clearTimeout(timer);
  return answer;
}

/** The text blocks of a message, as all three agents shape them. */
export function textIn(blocks: readonly { type: string; text?: string }[]): string {
  return blocks.flatMap(({ type, text }) => (type === 'text' && text ? [text] : [])).join('\n');
}

function runHook(args: string[], payload: string): Promise<void> {
  return new Promise((resolve) => {
    const hook = spawn(
      HOOK.replace(/^~/, () => homedir()),
      args,
      { stdio: ['pipe', 'ignore', 'ignore'] },
    );
    const timer = setTimeout(() => hook.kill('SIGKILL'), HOOK_TIMEOUT_MS).unref();
    const finish = (): void => {
      clearTimeout(timer);
      resolve();
    };
    hook.on('error', finish).on('exit', finish).unref();
    hook.stdin.on('error', ignore).end(payload);
  });
}

function ignore(): undefined {
  return undefined;
}
