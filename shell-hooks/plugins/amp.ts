import { describeTool } from '../../src/agents/shared/activity.ts';
import { lookUp, quietly, reporter, textIn, type Message, type State } from './report.ts';

const STATES: Record<string, State> = { running: 'working', 'awaiting-approval': 'waiting' };

interface Observable<Value> {
  subscribe(onNext: (value: Value) => void): { unsubscribe(): void };
}

interface Thread {
  parentThreadID(): Promise<string | null>;
  messages(options: { full: boolean; limit: number; roles: string[] }): Promise<unknown[]>;
  title: Observable<string | null>;
  state: Observable<string>;
}

interface Events {
  'session.start': unknown;
  'agent.start': { message: string; changesWorkflow?: string };
  'agent.end': { messages?: { role: string; content: { type: string; text?: string }[] }[] };
  'tool.result': { tool: string; input: unknown };
}

interface Amp {
  on<Name extends keyof Events>(
    name: Name,
    handler: (event: Events[Name] & { thread: { id: string } }, context: { thread?: Thread }) => unknown,
  ): unknown;
  activeThread: Observable<{ id: string } | null> & { current: { id: string } | null };
  threads: { get(id: string): Thread };
}

/** The thread on screen. Until its ancestry is known, its events count as activity only. */
interface Shown {
  id: string;
  ancestry: Pick<Message, 'child' | 'parent_id'> | undefined;
  subscriptions: { unsubscribe(): void }[];
}

/** Amp runs this in a process of its own, below the CLI. Several threads may be at work in it at once. */
export default quietly((amp: Amp) => {
  const report = reporter('amp', process.ppid);
  let shown: Shown | undefined;
  /** A new thread's first prompt can come before the thread is on screen, or its ancestry known. */
  let early: { id: string; message: Message } | undefined;
  let steps = Promise.resolve();

  /** Look-ups take time, so each step waits for the one before. */
  function inOrder(step: () => unknown): void {
    steps = steps.then(step).then(
      () => undefined,
      () => undefined,
    );
  }

  function tell(id: string, message: Message): void {
    if (shown?.id === id) report({ ...message, session_id: id, ...(shown.ancestry ?? { child: true }) });
    if (message.event === 'prompt' && (shown?.id !== id || !shown.ancestry)) early = { id, message };
  }

  function show(id: string | undefined): void {
    if (shown?.id === id) return;
    for (const subscription of shown?.subscriptions ?? []) subscription.unsubscribe();
    shown = id === undefined ? undefined : { id, ancestry: undefined, subscriptions: [] };
    if (!shown) report({ event: 'start', source: 'new' });
  }

  async function identify(id: string, thread: Thread = amp.threads.get(id)): Promise<void> {
    if (shown?.id !== id || shown.ancestry) return;
    const [parent, replies] = await Promise.all([
      lookUp(() => thread.parentThreadID()),
      lookUp(() => thread.messages({ full: true, limit: 1, roles: ['assistant'] })),
    ]);
    if (parent === undefined || !replies) return;
    shown.ancestry = { parent_id: parent ?? undefined };
    if (parent) return;
    const first = early?.id === id ? early.message : undefined;
    early = undefined;
    // Nothing else tells a new thread from an opened one.
    tell(id, { event: 'start', source: replies.length === 0 ? 'new' : 'resume' });
    if (first) tell(id, first);
    const update = (fields: Partial<Message>): void => inOrder(() => tell(id, { ...fields, event: 'activity' }));
    shown.subscriptions.push(thread.title.subscribe((title) => title && update({ native_title: title })));
    shown.subscriptions.push(thread.state.subscribe((state) => update({ state: STATES[state] ?? 'idle' })));
  }

  function on<Name extends keyof Events>(name: Name, translate: (event: Events[Name]) => Message | undefined): void {
    const handler = quietly((event: Events[Name] & { thread: { id: string } }, context: { thread?: Thread }) => {
      const { id } = event.thread;
      const message = translate(event);
      const opens = name === 'session.start' && !amp.activeThread.current;
      inOrder(async () => {
        if (opens) show(id);
        await identify(id, context.thread);
        if (message) tell(id, message);
      });
    });
    // Amp waits for a result, and an empty one changes nothing.
    amp.on(name, (event, context) => (handler(event, context), name === 'agent.start' ? {} : undefined));
  }

  on('session.start', () => undefined);
  on('agent.start', ({ message, changesWorkflow }) =>
    changesWorkflow ? { event: 'activity', state: 'working' } : { event: 'prompt', prompt: message },
  );
  on('tool.result', ({ tool, input }) => ({ event: 'activity', activity: describeTool(tool, input) }));
  on('agent.end', ({ messages }) => {
    const reply = messages?.findLast(({ role }) => role === 'assistant');
    return { event: 'activity', state: 'idle', activity: textIn(reply?.content ?? []) };
  });
  report({ event: 'start', source: 'new' });
  amp.activeThread.subscribe((active) =>
    inOrder(() => {
      show(active?.id);
      return active && identify(active.id);
    }),
  );
});
