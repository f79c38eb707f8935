import type { AgentState, Origin } from '../conversation/types.ts';
import { UserError } from '../errors.ts';
import { isObject, textOf, type JsonObject } from '../system/json.ts';
import { describeTool } from './shared/activity.ts';
import type { HookCall, Report } from './types.ts';

type Kind = 'start' | 'prompt' | 'tool' | 'waiting' | 'stop' | 'activity' | 'end';

/** Our own name for each event comes first, then those that agents use. */
const EVENT_NAMES: Record<Kind, string[]> = {
  start: ['start', 'sessionstart', 'sessionstarted', 'sessioncreated', 'agentspawn', 'resume'],
  prompt: ['prompt', 'userprompt', 'userpromptsubmit', 'userpromptsubmitted', 'beforesubmitprompt', 'beforeagent'],
  tool: ['tool', 'toolcall', 'pretooluse', 'posttooluse', 'beforetool', 'aftertool'],
  waiting: ['waiting', 'permission', 'permissionrequest', 'permissionasked'],
  stop: ['stop', 'idle', 'sessionidle', 'turnend', 'agentstop', 'afteragent', 'agentturncomplete'],
  activity: ['activity', 'rename', 'working'],
  end: ['end', 'sessionend', 'sessionended', 'sessionshutdown'],
};
const ID = ['sessionid', 'conversationid', 'threadid', 'chatid', 'id'];
const PARENT_ID = ['parentid', 'parentsessionid', 'parentconversationid', 'parentthreadid', 'subagentid'];
const ORIGINS = new Map<string, Origin>(
  Object.entries({ resume: 'resume', continue: 'resume', fork: 'fork' } as const),
);
const STATES: readonly AgentState[] = ['working', 'waiting', 'idle'];

type Fields = ReadonlyMap<string, unknown>;

/** The contract in `docs/hooks.md`, which our own plugins speak too. */
export function readGeneric({ payload, event }: HookCall): Report | undefined {
  const fields = fieldsOf(payload);
  const name = plain(event || (text(fields, 'hookeventname', 'event', 'eventname', 'type') ?? ''));
  if (!name && !fields.has('prompt')) throw new UserError('the payload names no event');
  const kind = (Object.keys(EVENT_NAMES) as Kind[]).find((each) => EVENT_NAMES[each].includes(name || 'prompt'));
  if (!kind) return undefined;

  const report = readEvent(kind, name, fields);
  const route = fields.get('route');
  return {
    ...report,
    id: idIn(fields, ID),
    child: idIn(fields, PARENT_ID) !== undefined || fields.get('child') === true || fields.get('issubagent') === true,
    subAgent: idIn(fields, PARENT_ID) && (idIn(fields, ID) ?? idIn(fields, PARENT_ID)),
    name: text(fields, 'sessionname'),
    nativeTitle: text(fields, 'nativetitle'),
    state: STATES.find((state) => state === fields.get('state')) ?? report.state,
    activity: text(fields, 'activity') ?? report.activity,
    cwd: text(fields, 'cwd'),
    route: isObject(route) ? { model: textOf(route.model), via: textOf(route.via) } : undefined,
  };
}

function readEvent(kind: Kind, name: string, fields: Fields): Report {
  const signal = { type: 'activity' } as const;
  const tool = describeTool(text(fields, 'toolname', 'tool'), fields.get('toolinput'));
  switch (kind) {
    case 'start': {
      const source = text(fields, 'source', 'reason') ?? name;
      if (source === 'compact' || source === 'reload') return { signal };
      return { signal: { type: 'start', origin: ORIGINS.get(source) ?? 'new' }, state: 'idle' };
    }
    case 'prompt': {
      const prompt = text(fields, 'prompt', 'userprompt', 'message', 'text', 'input');
      // An agent may tell that there was a prompt, but not which.
      return {
        signal: prompt ? { type: 'prompt', text: prompt } : { ...signal, promptless: !fields.has('prompt') },
        state: 'working',
      };
    }
    case 'tool':
      return { signal, state: 'working', activity: tool };
    case 'waiting':
      return { signal, state: 'waiting', activity: tool };
    case 'stop':
      return { signal: { ...signal, promptless: true }, state: 'idle', activity: text(fields, 'lastassistantmessage') };
    case 'activity':
      return { signal, state: name === 'working' ? name : undefined };
    case 'end':
      return { signal: { type: 'end' } };
  }
}

/** By plain name, so that `session_id`, `sessionID` and `{"session": {"id": …}}` are one field. */
function fieldsOf(payload: JsonObject): Fields {
  const fields = new Map<string, unknown>();
  for (const [key, value] of Object.entries(payload)) {
    fields.set(plain(key), value);
    if (isObject(value) && 'id' in value) fields.set(`${plain(key)}id`, value.id);
  }
  return fields;
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[^a-z]/g, '');
}

function text(fields: Fields, ...names: string[]): string | undefined {
  return names.map((name) => textOf(fields.get(name))).find(Boolean);
}

function idIn(fields: Fields, names: string[]): string | undefined {
  const values = names.map((name) => fields.get(name));
  return values.map((value) => (typeof value === 'number' ? String(value) : textOf(value))).find(Boolean);
}
