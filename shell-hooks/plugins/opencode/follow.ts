import { lookUp, quietly, reporter, type Message } from '../report.ts';
import type { Host, SessionInfo } from './host.ts';

/** A switch to another conversation raises no event. */
const POLL_MS = 250;
/** The TUI moves to a new session a moment after the event that announces it. */
const SECOND_LOOK_MS = 60;
const LOOKUP_RETRY_MS = 5000;
const JUST_NOW_MS = 30_000;

interface Conversation {
  id: string;
  /** Prompts from before this time were not typed here. */
  since: number;
  promptId?: string;
  title: string | undefined;
  workedAt: number;
}

/** Reports what changes on the TUI's screen. Returns a stop function. */
export function follow(host: Host): () => void {
  const report = reporter('opencode');
  const startedAt = Date.now() - process.uptime() * 1000;
  const opened = new Set<string>();
  let current: Conversation | null | undefined;
  let lookup: { id: string; at: number; info?: SessionInfo } | undefined;
  let lastActivity = '';

  function compare(): void {
    const id = host.onScreen();
    if (id === null && current !== null) {
      current = null;
      report({ event: 'start', source: 'new' });
    }
    const info = id ? infoOf(id) : undefined;
    if (id && info && !info.parentId && id !== current?.id) open(id, info);
    if (id && id !== current?.id) {
      // A sub-agent's page, or one of unknown ancestry. The state stays that of the conversation behind it.
      const state = current ? host.state(current.id) : undefined;
      const activity = host.activity(id, host.state(id) === 'idle');
      showActivity({ session_id: id, parent_id: info?.parentId, child: true, state, activity });
    } else if (current) {
      update(current, info ?? host.cached(current.id));
    }
  }

  function infoOf(id: string): SessionInfo | undefined {
    const info = host.cached(id) ?? (lookup?.id === id ? lookup.info : undefined);
    if (info || (lookup?.id === id && Date.now() - lookup.at < LOOKUP_RETRY_MS)) return info;
    const asked = (lookup = { id, at: Date.now() });
    void lookUp(() => host.fetch(id)).then((answer) => Object.assign(asked, { info: answer }));
    return undefined;
  }

  function open(id: string, { createdAt, isFork, title, folder }: SessionInfo): void {
    // A session is made by its first prompt, or by a fork, and shown at once.
    const madeHere = !opened.has(id) && createdAt >= Math.max(startedAt, Date.now() - JUST_NOW_MS);
    const source = madeHere ? (isFork ? 'fork' : 'new') : 'resume';
    opened.add(id);
    current = { id, since: source === 'new' ? 0 : Date.now(), title, workedAt: madeHere ? Date.now() : 0 };
    lastActivity = '';
    report({ event: 'start', source, session_id: id, native_title: title, cwd: folder, route: host.route(id) });
  }

  function update(conversation: Conversation, info: SessionInfo | undefined): void {
    const { id } = conversation;
    const common = { session_id: id, cwd: info?.folder, route: host.route(id) };
    const state = host.state(id);
    const prompt = host.lastPrompt(id);
    if (prompt && prompt.id !== conversation.promptId && prompt.createdAt >= conversation.since) {
      Object.assign(conversation, { promptId: prompt.id, workedAt: Date.now() });
      lastActivity = '';
      report({ ...common, event: 'prompt', prompt: asTyped(prompt.text) });
    }
    if (state !== 'idle') conversation.workedAt = Date.now();

    const title = info?.title;
    if (title && title !== conversation.title) {
      // OpenCode gives a session its first title during a turn, and the user any other.
      const isFirst = !conversation.title && Date.now() - conversation.workedAt < JUST_NOW_MS;
      conversation.title = title;
      const field = isFirst || host.renamesItself(id, title) ? 'native_title' : 'session_name';
      report({ ...common, event: 'activity', [field]: title });
    }
    showActivity({ ...common, state, activity: host.activity(id, state === 'idle') });
  }

  function showActivity(fields: Omit<Message, 'event'>): void {
    const signature = JSON.stringify(fields);
    if (signature !== lastActivity) report({ ...fields, event: 'activity' });
    lastActivity = signature;
  }

  let stopped = false;
  let soon: NodeJS.Timeout | undefined;
  const look = quietly(() => stopped || compare());
  const stopListening = host.listen(() => {
    soon ??= setTimeout(() => {
      soon = undefined;
      look();
      setTimeout(look, SECOND_LOOK_MS).unref();
    }).unref();
  });
  const poll = setInterval(look, POLL_MS).unref();
  look();

  // No `end`: a reload of the plugins stops us too, and the watcher sees a real exit by itself.
  return quietly(() => {
    stopped = true;
    clearInterval(poll);
    stopListening();
  });
}

/** `/review` puts pages of OpenCode's own instructions around what was typed. */
function asTyped(prompt: string): string {
  const review = /^You are a code reviewer\..*\s+---\s+Input:([^]*?)\n---\n/.exec(prompt);
  return review ? `Review ${review[1]?.trim() || 'the uncommitted changes'}` : prompt;
}
