import { describeTool } from '../../src/agents/shared/activity.ts';
import { quietly, reporter, textIn, type Message } from './report.ts';

/** `/name` takes effect within the key press that submits it. */
const TYPED_WITHIN_MS = 100;

interface Context {
  mode: string;
  cwd: string;
  model?: { provider: string; id: string };
  modelRegistry?: { getRegisteredProviderIds?(): readonly string[] };
  sessionManager: {
    getSessionId(): string;
    getSessionName(): string | undefined;
    getBranch(): { message?: { role: string } }[];
  };
  ui?: { onTerminalInput?(handler: () => void): unknown };
  isIdle(): boolean;
}

interface Events {
  session_start: { reason: string };
  session_info_changed: { name?: string };
  session_shutdown: { reason: string };
  input: { text: string; source: string };
  agent_start: unknown;
  agent_settled: unknown;
  model_select: unknown;
  tool_execution_start: { toolName: string; args: unknown };
  message_end: { message: { role: string; content: { type: string; text?: string }[] } };
  ui_prompt_start: unknown;
  ui_prompt_end: unknown;
}

interface Pi {
  on<Name extends keyof Events>(name: Name, handler: (event: Events[Name], context: Context) => void): unknown;
}

/** Pi calls this again for each conversation. */
export default function aleraTitles(pi: Pi): void {
  const report = reporter('pi');
  let lastKeyAt: number | undefined;

  function on<Name extends keyof Events>(
    name: Name,
    translate: (event: Events[Name], context: Context) => Message | Message[] | undefined,
  ): void {
    const handler = (event: Events[Name], context: Context): void => {
      // Print, JSON and RPC runs have the pane's variables, but the user is not typing in them.
      const message = context.mode === 'tui' ? translate(event, context) : undefined;
      if (!message) return;
      const { sessionManager, cwd } = context;
      for (const each of [message].flat())
        report({ ...each, session_id: sessionManager.getSessionId(), cwd, route: routeOf(context) });
    };
    quietly(() => pi.on(name, quietly(handler)))();
  }

  on('session_start', ({ reason }, { sessionManager, ui }) => {
    if (ui?.onTerminalInput) lastKeyAt = 0;
    ui?.onTerminalInput?.(() => void (lastKeyAt = Date.now()));
    // `pi -c` gives the same reason as a fresh start.
    const hasPast = sessionManager.getBranch().some(({ message }) => message?.role === 'user');
    const source = hasPast ? (reason === 'fork' ? 'fork' : 'resume') : 'new';
    const name = sessionManager.getSessionName();
    const start: Message = { event: 'start', source, native_title: name };
    // A name that comes with a start is no rename, so one given at launch follows by itself.
    const isGiven = reason === 'startup' && process.argv.some((argument) => /^(-n|--name)$/.test(argument));
    return isGiven ? [start, { event: 'activity', session_name: name }] : start;
  });
  on('session_info_changed', ({ name }) => {
    // An extension that names sessions raises the same event.
    const typed = lastKeyAt === undefined || Date.now() - lastKeyAt < TYPED_WITHIN_MS;
    return typed ? { event: 'activity', session_name: name } : { event: 'activity', native_title: name };
  });
  on('session_shutdown', ({ reason }) => (reason === 'quit' ? { event: 'end' } : undefined));
  on('input', ({ text, source }, context) => {
    if (lastKeyAt) lastKeyAt = 0;
    // `pi @file` puts the file's text before what was typed.
    const prompt = text.replace(/^(?:<file name="[^\n]*">[^]*?<\/file>\n?)+/, '');
    // Another extension may answer the input itself, so only `agent_start` means work.
    return source === 'extension' ? undefined : { event: 'prompt', prompt, state: stateOf(context) };
  });
  on('agent_start', () => ({ event: 'activity', state: 'working' }));
  on('agent_settled', () => ({ event: 'activity', state: 'idle' }));
  on('model_select', () => ({ event: 'activity' }));
  on('tool_execution_start', ({ toolName, args }) => ({ event: 'activity', activity: describeTool(toolName, args) }));
  on('message_end', ({ message }) => {
    const reply = message.role === 'assistant' ? textIn(message.content) : '';
    return reply ? { event: 'activity', activity: reply } : undefined;
  });
  on('ui_prompt_start', () => ({ event: 'activity', state: 'waiting' }));
  on('ui_prompt_end', (_, context) => ({ event: 'activity', state: stateOf(context) }));
}

function stateOf(context: Context): Message['state'] {
  return context.isIdle() ? 'idle' : 'working';
}

/** Pi overwrites its command line, so only code inside it can see these options. */
function routeOf({ model, modelRegistry }: Context): Message['route'] {
  if (!model) return undefined;
  const hasOptions = process.argv.some((argument) => /^--(api-key|agent-dir)(=|$)/.test(argument));
  const fromExtension = modelRegistry?.getRegisteredProviderIds?.().includes(model.provider) ?? true;
  const via = hasOptions ? 'options' : fromExtension ? 'extension' : 'settings';
  return { model: `${model.provider}/${model.id}`, via };
}
