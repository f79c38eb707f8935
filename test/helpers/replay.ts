import { expect } from 'vitest';
import { FakeAgent } from './fake-agent.ts';
import { FakeProvider } from './fake-provider.ts';
import { createScene } from './scene.ts';

type Payload = Record<string, unknown>;
type Options = { args?: string[]; env?: Record<string, string> };

/** One pane whose agent sends recorded payloads, and a provider under that agent's name. */
export async function createReplay(name: string, { command = name, args = [] as string[] } = {}) {
  const scene = await createScene();
  const { sandbox, tmux } = scene;
  const provider = new FakeProvider(sandbox, command);
  const pane = await tmux.newWindow();
  const agent = await FakeAgent.launch(tmux, pane, { name: command, args });

  /** Copilot's payloads are recorded with their event's name. The recorded home folder becomes the sandbox's. */
  function line({ name: event, data, ...plain }: Payload, options?: Options) {
    const payload = JSON.stringify(data ?? plain).replaceAll('/home/user', sandbox.home);
    return agent.hookLine(payload, { args: data ? [name, String(event)] : [name], ...options });
  }
  const replay = (payloads: Payload[], options?: Options) =>
    agent.run(payloads.map((payload) => line(payload, options)).join(''));
  const named = (text: string) => expect.poll(() => tmux.windowName(pane)).toBe(text);
  const tab = () => scene.tab(pane);

  /** Replays a conversation's opening, under another id if one is given, and waits for its title. */
  async function open(payloads: Payload[], id?: string) {
    await replay(id ? payloads.map((payload) => ({ ...payload, session_id: id })) : payloads);
    await named('Model title');
    provider.reply('Another title');
    const { conversationId, revision } = (await tab())!;
    return { title: 'Model title', source: 'generated', conversationId, revision };
  }
  return { sandbox, tmux, provider, pane, agent, line, replay, named, tab, open };
}
