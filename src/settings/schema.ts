import * as v from 'valibot';
import { catalog, knownCommands } from '../agents/catalog.ts';

const FORMAT_FIELDS = ['title', 'project', 'agent', 'branch', 'state'] as const;

export const PROVIDERS: readonly string[] = [
  'auto',
  'builtin',
  'native',
  ...catalog.filter((agent) => agent.canProvide).map((agent) => agent.name),
  'http',
  'command',
];

export const AGENT_LABELS: ReadonlyMap<string, string> = new Map(catalog.map(({ name, label }) => [name, label]));

/** For each choice that has one, the setting that must be filled in before it can be used. */
export const NEEDED_SETTING: Readonly<Record<string, 'http.baseUrl' | 'command' | 'notifyCommand'>> = {
  'provider http': 'http.baseUrl',
  'provider command': 'command',
  'notify command': 'notifyCommand',
};

/** One setting. The file, `config`, the TUI and the table in the docs are all built from these fields. */
export interface Field<Value = unknown> {
  /** Decides how a typed value is parsed, and how the TUI edits it. */
  kind: 'switch' | 'choice' | 'text' | 'number' | 'list' | 'json';
  initial: Value;
  description: string;
  /** The end of the error message "KEY must be …". */
  rule: string;
  schema: v.GenericSchema<unknown, Value>;
  choices?: readonly string[];
  range?: readonly [number, number];
  /** The value is tied to one machine, so `config export` leaves it out. */
  local?: boolean;
}

const profileSchema = v.strictObject({
  command: v.pipe(v.string(), v.nonEmpty()),
  /** Names the agent, for a command such as a wrapper script that does not show which agent it runs. */
  agent: v.optional(v.pipe(v.string(), v.regex(/^[\w.+-]{1,40}$/))),
  instructions: v.optional(v.string()),
  instructionsFile: v.optional(v.string()),
  projectInstructions: v.optional(v.boolean()),
});

export type Profile = v.InferOutput<typeof profileSchema>;

const general = {
  enabled: toggle(true, 'Generate titles at all'),
  autoGenerate: toggle(true, 'Title each new conversation without being asked'),
  draft: toggle(true, "Show a model-free draft until the provider's title arrives"),
  followTopic: toggle(false, 'Renew a title when several prompts in a row have left its subject'),
  showTitlesInSidebar: toggle(true, 'Show titles in the TUI; when off, rows show what each agent is doing'),
  provider: choice(PROVIDERS, 'auto', "What writes the titles; auto asks the conversation's own agent"),
  model: text('', 'The model for a provider other than auto', 200),
  command: { ...text('', 'For provider command: a command line; request on stdin, title on stdout'), local: true },
  'http.baseUrl': {
    ...checkedText('', 'For provider http: an OpenAI-compatible base URL', 'an http or https URL', isHttpUrl),
    local: true,
  },
  'http.apiKeyEnv': checkedText(
    '',
    'For provider http: the environment variable that holds the key',
    'the name of an environment variable, not the key itself',
    (value) => /^([A-Z_][A-Z\d_]{0,63}|[a-z_]{1,64})?$/.test(value),
  ),
  instructions: text('', 'Your own wishes for titles, added to each request', 1000),
  language: text('', "The language of titles; when empty, the task's own", 60),
  timeoutSeconds: whole(60, [1, 600], 'How long a provider may take'),
  format: checkedText(
    '{title}',
    'The window or tab name',
    `text with {title}, and no other fields than ${FORMAT_FIELDS.map((name) => `{${name}}`).join(', ')}`,
    isFormat,
  ),
  maxWidth: whole(32, [4, 200], 'The widest window or tab name, in columns'),
  holdPaneTitle: toggle(false, "In tmux, put our title back whenever a program changes the pane's own (#T)"),
  historyDays: whole(30, [0, 3650], 'How many days a closed conversation stays in the history; 0 keeps no history'),
  genericNames: {
    kind: 'list',
    initial: [...knownCommands, 'agent', 'agents', 'ai', 'sh', 'bash', 'zsh', 'fish', 'node'],
    description: 'Window names that say nothing, so that the tab bar shows the title in their place',
    rule: 'a list of names (letters, digits, ".", "_", "+" and "-")',
    schema: v.array(v.pipe(v.string(), v.regex(/^[\w\u00c0-\uffff][\w\u00c0-\uffff.+-]*$/))),
  } satisfies Field<string[]> as Field<string[]>,
  notify: choice(['off', 'bell', 'desktop', 'command'], 'off', 'How to tell you that an agent out of sight needs you'),
  notifyCommand: { ...text('', 'For notify command: a command line; the message is on stdin'), local: true },
  agentCommands: {
    kind: 'list',
    initial: [...knownCommands],
    description: 'Programs that the shell hook treats as agents',
    rule: 'a list of program names (letters, digits, ".", "_", "+" and "-")',
    schema: v.array(v.pipe(v.string(), v.regex(/^\w[\w.+-]*$/))),
  } satisfies Field<string[]> as Field<string[]>,
  profiles: {
    kind: 'json',
    initial: {},
    description: 'What `launch` can start, by name',
    rule: 'an object such as {"review": {"command": "claude", "instructions": "Be strict"}}',
    schema: v.pipe(
      v.custom((value) => !Array.isArray(value)),
      v.record(v.string(), profileSchema),
    ),
  } satisfies Field<Record<string, Profile>> as Field<Record<string, Profile>>,
};

const perAgent = catalog.flatMap(({ name, label, canProvide }): [string, Field][] => [
  [`agents.${name}.hooks`, toggle(true, `Follow the conversations of ${label}`)],
  ...(canProvide
    ? [[`agents.${name}.model`, text('', `The model when auto asks ${label}`, 200)] as [string, Field]]
    : []),
]);

/** Every setting, by dotted key. In the file, each dot is one level of nesting. */
export const fields: ReadonlyMap<string, Field> = new Map([...Object.entries<Field>(general), ...perAgent]);

export type Settings = { readonly [Key in keyof typeof general]: (typeof general)[Key]['initial'] } & {
  readonly [key: `agents.${string}.hooks`]: boolean | undefined;
  readonly [key: `agents.${string}.model`]: string | undefined;
};

export const defaults = Object.fromEntries([...fields].map(([key, field]) => [key, field.initial])) as Settings;

function toggle(initial: boolean, description: string): Field<boolean> {
  return {
    kind: 'switch',
    initial,
    description,
    rule: 'true or false',
    schema: v.boolean(),
    choices: ['true', 'false'],
  };
}

function choice(choices: readonly string[], initial: string, description: string): Field<string> {
  const rule = `one of ${choices.join(', ')}`;
  return { kind: 'choice', initial, description, rule, schema: v.picklist(choices), choices };
}

function whole(initial: number, range: [number, number], description: string): Field<number> {
  const schema = v.pipe(v.number(), v.integer(), v.minValue(range[0]), v.maxValue(range[1]));
  const rule = `a whole number from ${range[0]} to ${range[1]}`;
  return { kind: 'number', initial, description, rule, schema, range };
}

function text(initial: string, description: string, longest = 4000): Field<string> {
  const rule = `text of at most ${longest} characters`;
  return checkedText(initial, description, rule, (value) => value.length <= longest && !value.includes('\0'));
}

function checkedText(initial: string, description: string, rule: string, ok: (text: string) => boolean): Field<string> {
  return { kind: 'text', initial, description, rule, schema: v.pipe(v.string(), v.check(ok)) };
}

function isHttpUrl(value: string): boolean {
  return value === '' || (/^https?:\/\//.test(value) && URL.canParse(value));
}

function isFormat(value: string): boolean {
  const used = [...value.matchAll(/\{(\w+)\}/g)].map((match) => match[1]);
  return value.length <= 200 && used.includes('title') && used.every((name) => FORMAT_FIELDS.some((f) => f === name));
}
