import { describeTool } from '../../../src/agents/shared/activity.ts';
import { textIn } from '../report.ts';
import type { Host, SessionInfo } from './host.ts';

const EVENTS = ['session.updated', 'session.status', 'message.part.updated', 'permission.replied', 'question.replied'];
const QUESTIONS = ['permission.asked', 'question.asked'];
const PLACEHOLDER = /^(New|Child) session - \d{4}-/;
const DEEPEST_SUB_AGENT = 8;

interface Session {
  parentID?: string;
  title: string;
  directory: string;
  time: { created: number };
}

interface Message {
  id: string;
  role: string;
  time: { created: number };
  model?: { providerID: string; modelID: string };
}

interface Part {
  type: string;
  text?: string;
  synthetic?: boolean;
  /** What a command that runs as a sub-task asks for. */
  prompt?: string;
  tool?: string;
  state?: { input?: unknown };
}

export interface Api {
  route: { current: { name: string; params?: { sessionID?: string } } };
  state: {
    session: {
      get(id: string): Session | undefined;
      messages(id: string): readonly Message[];
      status(id: string): { type: string } | undefined;
      permission(id: string): readonly unknown[];
      question(id: string): readonly unknown[];
    };
    part(messageId: string): readonly Part[];
  };
  client: { session: { get(input: { sessionID: string }): Promise<{ data?: Session }> } };
  event: { on(type: string, handler: (event: { properties: { sessionID: string } }) => void): () => void };
  lifecycle: { onDispose(cleanup: () => void): unknown };
}

export function hostOfVersion1(api: Api): Host {
  const { session } = api.state;
  /** Sessions that have asked the user something. A sub-agent's question shows on its parent's page. */
  const asking = new Set<string>();
  const asks = (id: string): boolean => session.permission(id).length + session.question(id).length > 0;
  const lastFromUser = (id: string): Message | undefined =>
    session.messages(id).findLast(({ role }) => role === 'user');

  function descendsFrom(id: string | undefined, ancestor: string, depth = 0): boolean {
    if (!id || depth > DEEPEST_SUB_AGENT) return false;
    return id === ancestor || descendsFrom(session.get(id)?.parentID, ancestor, depth + 1);
  }

  return {
    onScreen() {
      const { name, params } = api.route.current;
      return name === 'home' ? null : name === 'session' ? params?.sessionID : undefined;
    },
    cached: (id) => infoOf(session.get(id)),
    fetch: async (sessionID) => infoOf((await api.client.session.get({ sessionID })).data),
    lastPrompt(id) {
      const message = lastFromUser(id);
      const parts = message ? api.state.part(message.id).filter(({ synthetic }) => !synthetic) : [];
      const text = textIn(parts) || parts.find(({ type }) => type === 'subtask')?.prompt;
      return message && text ? { id: message.id, text, createdAt: message.time.created } : undefined;
    },
    state(id) {
      if ([id, ...asking].some((other) => asks(other) && descendsFrom(other, id))) return 'waiting';
      return (session.status(id)?.type ?? 'idle') === 'idle' ? 'idle' : 'working';
    },
    activity(id, finished) {
      const last = session.messages(id).at(-1);
      const parts = last?.role === 'assistant' ? api.state.part(last.id) : [];
      const tool = parts.findLast(({ type }) => type === 'tool');
      return (finished && textIn(parts)) || describeTool(tool?.tool, tool?.state?.input);
    },
    renamesItself: () => false,
    route(id) {
      const model = lastFromUser(id)?.model;
      return { model: model && `${model.providerID}/${model.modelID}`, via: 'version-1' };
    },
    listen(changed) {
      const asked = ({ properties }: { properties: { sessionID: string } }): void => {
        asking.add(properties.sessionID);
        changed();
      };
      const stops = EVENTS.map((type) => api.event.on(type, changed));
      stops.push(...QUESTIONS.map((type) => api.event.on(type, asked)));
      return () => stops.forEach((stop) => stop());
    },
  };
}

function infoOf(session: Session | undefined): SessionInfo | undefined {
  if (!session) return undefined;
  const { parentID, title, time, directory } = session;
  return {
    parentId: parentID,
    title: PLACEHOLDER.test(title) ? undefined : title,
    isFork: /\(fork #\d+\)$/.test(title),
    createdAt: time.created,
    folder: directory,
  };
}
