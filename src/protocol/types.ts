import type { AgentState, TitleSource } from '../conversation/types.ts';

export type { AgentState, TitleSource };

export const TITLE_CAPABILITY = 'aiTextAgentTitleV1';

/** One pane as clients see it. Only `title` and `activity` hold the user's text. */
export interface Tab {
  tabId: string;
  multiplexer: string;
  /** The path of the multiplexer's socket, which tells two servers of one kind apart. */
  server: string;
  pane: string;
  workspace: string;
  /** The number of the pane's window or tab, as the tab bar shows it. */
  window: number | null;
  agent: string | null;
  /** The name of the agent's folder. */
  project: string | null;
  /** The git branch in that folder. */
  branch: string | null;
  title: string | null;
  source: TitleSource | null;
  status: 'idle' | 'generating' | 'failed';
  error: string | null;
  conversationId: string | null;
  revision: number | null;
  state: AgentState | null;
  /** When `state` began, in milliseconds since 1970. */
  stateSince: number | null;
  /** Its turn ended while no client showed its pane, and none has since. */
  unseen: boolean;
  activity: string | null;
}

/** A titled conversation in the history. */
export interface PastEntry {
  /** Opaque; not the agent's own id. */
  id: string;
  title: string;
  agent: string;
  /** The name of the agent's folder. */
  project: string | null;
  branch: string | null;
  /** In milliseconds since 1970. */
  lastActiveAt: number;
  /** The pane in which it is open now. */
  tabId: string | null;
}

/** Entries as one array for each field, which for thousands is half the text and far quicker to read. */
export type PastColumns = { [Field in keyof PastEntry]: PastEntry[Field][] };

/** A conversation that was open when its server ended. */
export interface InterruptedEntry extends PastEntry {
  workspace: string;
  /** It returns to the caller's own pane, once the caller has ended. */
  inOwnPane: boolean;
}

/** The agent name under which `doctor` sends its test events. */
export const TEST_AGENT = 'doctor';

export interface Hello {
  name: string;
  version: string;
  capabilities: string[];
  pid: number;
  settingsFile: string;
  /** Why the settings file cannot be used; generation is off meanwhile. */
  settingsError: string | null;
  /** Subscribers get a `settings.changed` notification when these, or the error, may have changed. */
  settings: { enabled: boolean; showTitlesInSidebar: boolean };
}

/** Where a client runs. */
export interface Whereabouts {
  /** Its multiplexer variables, such as `TMUX` and `TMUX_PANE`. */
  env: Record<string, string>;
  /** Its process: the terminal shows which pane it is in, and providers may borrow its environment. */
  pid?: number;
}

export interface InFront {
  /** Null for a pane that is not tracked. */
  tabId: string | null;
  /** For a caller in a popup: the terminal that shows it, which `tabs.focus` should move. Opaque. */
  client?: string;
  /** If asked for: the agent in that pane or, failing that, in its window. */
  agentTabId?: string;
}

/** How a piece of a pane's text is drawn. A colour is an index into the terminal's palette, or `#rrggbb`. */
export interface Pen {
  text?: number | string;
  background?: number | string;
  bold?: boolean;
  dim?: boolean;
  italic?: boolean;
  underline?: boolean;
  inverse?: boolean;
}

/** One row of a pane's screen, in pieces of plain text. */
export type StyledRow = [text: string, pen: Pen][];

/** An event that renamed nothing, and why. */
export interface Unplaced {
  agent: string;
  reason: string;
  /** The step that mends it, where that is not the usual one. */
  fix?: string;
  at: number;
  /** The agent still runs somewhere inside a pane, so the user is missing a title. */
  inPane?: boolean;
}

/** A multiplexer server that the watcher has met. The ids of its tabs start with `key` and a colon. */
export interface ServerInfo {
  key: string;
  address: { kind: string; socket: string; instance: string; pid?: number; program?: string };
}

/** Why an agent's pane has no title. */
export type Untitled =
  /** The next prompt or output that names a task will give it one. */
  | { reason: 'no-task-yet' }
  /** Its conversation was under way before we saw it. */
  | { reason: 'began-earlier' }
  /** It has sent no event, and its screen shows no conversation. */
  | { reason: 'silent' }
  /** With the variables that this agent has, our hooks cannot run. */
  | { reason: 'hooks'; cause: string; fix: string };

export interface Diagnostics {
  /** The names of the latest events from `TEST_AGENT`. Asking for these does not make the watcher read its inbox. */
  testEvents: string[];
  unplaced: Unplaced[];
  lastEventAt: Record<string, number>;
  servers: ServerInfo[];
  /** By `tabId`. */
  untitled: Record<string, Untitled>;
  /** The `tabId` of each agent that cannot be asked for a title, as its environment is not known. */
  unknownEnvironments?: string[];
  /** The `tabId`s of agents that are known only by their terminal titles, as behind ssh. */
  far: string[];
}

export interface Methods {
  hello(): Hello;
  'tabs.list'(): Tab[];
  /** Only the tabs that wait or are unseen. */
  'tabs.inNeed'(): Tab[];
  /** Answers like `tabs.list`; `tabs.changed` notifications follow. */
  'tabs.subscribe'(): Tab[];
  /** Any pane, listed or not. Without `pane`, the caller's own. With `beside`, one with no agent means its window's agent. */
  'tabs.find'(params: Whereabouts & { pane?: string; beside?: boolean }): Tab;
  /** The pane that the user is looking at, also for a caller in a popup or a key binding. */
  'tabs.current'(params: Whereabouts & { beside?: boolean }): InFront;
  /** `sidebar` is where the caller runs, if its pane should come along. */
  'tabs.focus'(params: { tabId: string; client?: string; sidebar?: Whereabouts }): null;
  /** The redacted screen. With `styled`, `rows` holds the same text with its colours. */
  'tabs.preview'(params: { tabId: string; styled?: boolean }): { text: string; rows?: StyledRow[] };
  /** Sets up the caller's server and lists the agents that already run there. */
  'servers.attach'(params: Whereabouts): { attached: boolean };
  'aiText.agentTitle.generate'(params: {
    tabId: string;
    expectedConversationId: string | null;
    expectedRevision: number | null;
    /** Refuses panes with a manual title or no agent, and leaves window names that the user chose. */
    bulk?: boolean;
    pid?: number;
    env?: Record<string, string>;
  }): Tab & { title: string };
  'aiText.agentTitle.rename'(params: { tabId: string; title: string }): Tab;
  'aiText.agentTitle.reset'(params: { tabId: string }): Tab;
  /** Whether each action would drop a name that the user gave the pane's window. */
  'aiText.agentTitle.dropsWindowName'(params: { tabId: string }): { generate: boolean; reset: boolean };
  /** Takes back the pane's latest `generate`, `rename` or `reset`. */
  'aiText.agentTitle.undo'(params: { tabId: string }): Tab;
  /** Titles `text` with the current settings and applies nothing. With `tabId`, `auto` asks that pane's agent. */
  'aiText.agentTitle.try'(params: { text: string; tabId?: string; pid?: number; env?: Record<string, string> }): {
    title: string;
    provider: string;
    /** Why `auto` could not ask the pane's own agent. */
    obstacle?: string;
    milliseconds: number;
  };
  /** Open and closed conversations: best match first, or with no query newest first. */
  'history.list'(params?: { query?: string; limit?: number }): PastEntry[];
  'history.columns'(params?: { query?: string; limit?: number }): { columns: PastColumns; total: number };
  /**
   * Opens the conversation in the caller's server, unless it is open, and jumps to it. `client` is from `tabs.current`.
   * With `wait`, it also fails if the agent ends within its first seconds.
   */
  'history.resume'(params: Whereabouts & { id: string; client?: string; wait?: boolean }): {
    tab: Tab;
    wasOpen: boolean;
  };
  'history.forget'(params: { id: string } | { all: true }): { forgotten: number };
  'history.interrupted'(params: Whereabouts): InterruptedEntry[];
  /** Opens an interrupted conversation in its old place, with no jump, and answers once its agent has started. */
  'history.restore'(params: Whereabouts & { id: string }): null;
  /** For our own command that runs in a shell before a conversation is resumed there. */
  'history.shellReady'(params: { ticket: string; pid: number; env: Record<string, string> }): null;
  'watcher.diagnostics'(): Diagnostics;
  'watcher.stop'(): null;
}

export interface TabChanges {
  changed: Tab[];
  removed: string[];
}

/** JSON-RPC error codes of our own. */
export const ErrorCode = {
  failed: -32000,
  notFound: -32001,
  stale: -32002,
  busy: -32003,
  disabled: -32004,
  skipped: -32005,
  cancelled: -32006,
} as const;
