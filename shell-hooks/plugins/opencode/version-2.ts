import { describeTool } from '../../../src/agents/shared/activity.ts';
import { textIn } from '../report.ts';
import type { Host, SessionInfo } from './host.ts';

interface Session {
  parentID?: string;
  fork?: unknown;
  title?: string;
  model?: { providerID: string; id: string };
  location?: { directory: string };
  time: { created: number };
}

interface Block {
  type: string;
  text?: string;
  name?: string;
  state?: { input?: unknown };
}

interface Message {
  id: string;
  type: string;
  time: { created: number };
  text?: string;
  content?: Block[];
}

interface Pending {
  list(id: string): unknown[] | undefined;
}

export interface Context {
  ui: { router: { current(): { type: string; sessionID?: string } } };
  data: {
    listen(handler: (event: { details: { type: string } }) => void): () => void;
    session: {
      get(id: string): Session | undefined;
      family(id: string): string[];
      status(id: string): string;
      message: { list(id: string): Message[] };
      permission: Pending;
      form: Pending;
    };
  };
  client: { session: { get(input: { sessionID: string }): Promise<Session> } };
}

export function hostOfVersion2({ ui, data, client }: Context): Host {
  const { session } = data;
  const asks = (id: string): boolean => Boolean(session.permission.list(id)?.length || session.form.list(id)?.length);

  function repliesOfTurn(id: string): Block[][] {
    const messages = session.message.list(id);
    const turn = messages.slice(messages.findLastIndex(({ type }) => type === 'user') + 1);
    return turn.filter(({ type }) => type === 'assistant').map(({ content = [] }) => content);
  }

  return {
    onScreen() {
      const { type, sessionID } = ui.router.current();
      return type === 'home' ? null : sessionID;
    },
    cached: (id) => infoOf(session.get(id)),
    fetch: async (sessionID) => infoOf(await client.session.get({ sessionID })),
    lastPrompt(id) {
      const message = session.message.list(id).findLast(({ type }) => type === 'user');
      return message?.text ? { id: message.id, text: message.text, createdAt: message.time.created } : undefined;
    },
    state(id) {
      if ([id, ...session.family(id)].some(asks)) return 'waiting';
      return session.status(id) === 'idle' ? 'idle' : 'working';
    },
    activity(id, finished) {
      const blocks = repliesOfTurn(id).at(-1) ?? [];
      const tool = blocks.findLast(({ type }) => type === 'tool');
      return (finished && textIn(blocks)) || describeTool(tool?.name, tool?.state?.input);
    },
    renamesItself: (id, title) =>
      repliesOfTurn(id)
        .flat()
        .some(({ name, state }) => {
          // In code mode, the tool's name stands in the input of another.
          const call = JSON.stringify([name, state?.input]);
          return call.includes('session_rename') && lettersOf(call).includes(lettersOf(title));
        }),
    route(id) {
      const model = session.get(id)?.model;
      return { model: model && `${model.providerID}/${model.id}`, via: 'version-2' };
    },
    listen: (changed) => data.listen(({ details }) => details.type.endsWith('.delta') || changed()),
  };
}

function infoOf(session: Session | undefined): SessionInfo | undefined {
  if (!session) return undefined;
  const { parentID, title, fork, time, location } = session;
  return { parentId: parentID, title, isFork: Boolean(fork), createdAt: time.created, folder: location?.directory };
}

/** The same however the text was quoted. */
function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]/gu, '');
}
