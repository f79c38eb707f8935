import { onTestFinished, vi } from 'vitest';
import { loadPlugin } from './plugin.ts';

interface Session {
  parentID?: string;
  title?: string;
  fork?: object;
  created: number;
  busy?: boolean;
  asks?: boolean;
  /** Known to the server, but not in the TUI's cache. */
  uncached?: boolean;
  prompts: { text: string; created: number; isSubtask?: boolean }[];
  reply?: { text?: string; tool?: string; input?: object };
}

/** The shipped plugin in a stand-in for the TUI of either major version. Its clock is the test's. */
export async function fakeOpenCode(version: number) {
  const { plugin, sent } = await loadPlugin('opencode');
  const sessions = new Map<string, Session>();
  const listeners = new Map<string, (event: object) => void>();
  const tui = { onScreen: undefined as string | undefined, lookUp: async (id: string) => infoOf(id), lookUps: 0 };
  const model = { providerID: 'vendor', id: 'small', modelID: 'small' };
  const asks = (id: string) => (sessions.get(id)?.asks ? [{}] : []);
  const cached = (id: string) => (sessions.get(id)?.uncached ? undefined : infoOf(id));
  const lookUp = (id: string) => (tui.lookUps++, tui.lookUp(id));
  const on = (type: string, listener: (event: object) => void) => (
    listeners.set(type, listener),
    () => listeners.clear()
  );

  function infoOf(id: string) {
    const session = sessions.get(id);
    const placeholder = version === 1 ? 'New session - 2027-01-01T10:00:00.000Z' : undefined;
    return session && { ...session, title: session.title ?? placeholder, model, time: { created: session.created } };
  }
  function messagesOf(id: string) {
    const { prompts = [], reply } = sessions.get(id) ?? {};
    const messages = prompts.map(({ text, created, isSubtask }, index) => {
      const content: object[] = [
        isSubtask ? { type: 'subtask', prompt: text } : { type: 'text', text },
        { type: 'text', text: 'An attached file', synthetic: true },
      ];
      return { id: `${id} ${index}`, role: 'user', type: 'user', text, content, model, time: { created } };
    });
    const tool = reply?.tool && { type: 'tool', tool: reply.tool, name: reply.tool, state: { input: reply.input } };
    const content = [tool, reply?.text && { type: 'text', text: reply.text }].filter(Boolean);
    return reply ? [...messages, { id: `${id} reply`, role: 'assistant', type: 'assistant', content }] : messages;
  }

  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date'] });
  let stop = () => {};
  const close = () => (stop(), void vi.useRealTimers());
  onTestFinished(close);
  if (version === 1) {
    const status = (id: string) => ({ type: sessions.get(id)?.busy ? 'busy' : 'idle' });
    const part = (id: string) => messagesOf(id.split(' ')[0]!).find((message) => message.id === id)!.content;
    await plugin.tui({
      route: {
        get current() {
          return tui.onScreen ? { name: 'session', params: { sessionID: tui.onScreen } } : { name: 'home' };
        },
      },
      state: { session: { get: cached, messages: messagesOf, status, permission: asks, question: () => [] }, part },
      client: { session: { get: async ({ sessionID = '' }) => ({ data: await lookUp(sessionID) }) } },
      event: { on },
      lifecycle: { onDispose: (cleanup: () => void) => (stop = cleanup) },
    });
  } else {
    const status = (id: string) => (sessions.get(id)?.busy ? 'running' : 'idle');
    const family = (id: string) => [...sessions.keys()].filter((other) => sessions.get(other)!.parentID === id);
    const pending = { permission: { list: asks }, form: { list: () => undefined } };
    stop = plugin.setup({
      ui: { router: { current: () => ({ type: tui.onScreen ? 'session' : 'home', sessionID: tui.onScreen }) } },
      data: {
        listen: (listener: () => void) => on('any', listener),
        session: { get: cached, family, status, message: { list: messagesOf }, ...pending },
      },
      client: { session: { get: ({ sessionID = '' }) => lookUp(sessionID) } },
    });
  }

  return {
    tui,
    sessions,
    close,
    create(id: string, fields: Partial<Session> = {}) {
      return sessions.set(id, { created: Date.now(), prompts: [], ...fields }).get(id)!;
    },
    prompt(id: string, text: string) {
      Object.assign(sessions.get(id)!, { reply: undefined }).prompts.push({ text, created: Date.now() });
    },
    emit(type: string, sessionID: string) {
      (listeners.get(type) ?? listeners.get('any'))?.({ properties: { sessionID }, details: { type } });
    },
    /** Lets time pass, and returns what the plugin sent. */
    async after(milliseconds = 600) {
      const payloads = await sent();
      for (let left = milliseconds; left > 0; left -= 1000) {
        await vi.advanceTimersByTimeAsync(Math.min(left, 1000));
        payloads.push(...(await sent()));
      }
      return payloads;
    },
  };
}
