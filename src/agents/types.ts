import type { AgentState, Origin } from '../conversation/types.ts';
import type { Environment } from '../system/environment.ts';
import type { JsonObject } from '../system/json.ts';
import type { ProcessIdentity } from '../system/process-table.ts';

export interface Agent {
  /** As users type it: `install NAME`, `agents.NAME.hooks`, `provider`. */
  name: string;
  label: string;
  /** The names of its program; the first is the one to run. */
  commands: readonly [string, ...string[]];
  /** Undefined for a call that means nothing to us. */
  read(call: HookCall): Report | undefined;
  hookSites(context: InstallContext): HookSite[];
  /** What the user must still do after `install`. */
  afterInstall?: string;
  /** Why installed hooks will not run (switched off, not yet trusted), and the step that mends it. */
  hookProblem?(context: InstallContext): { cause: string; fix: string } | undefined;
  /** Absent where the CLI cannot answer without tools or without saving the chat. */
  oneShot?(request: OneShotRequest): OneShot;
  /** A request to the agent's own local server. Where there is one, it takes the place of `oneShot`. */
  serverCall?(request: OneShotRequest): ServerCall | undefined;
  /** Why `oneShot` with this session's environment might reach another account, endpoint or vendor. */
  unreproducibleRoute?(session: AgentSession): string | undefined;
  /** It derives a title by itself soon after the first prompt, so one is worth waiting for. */
  namesConversations?: boolean;
  /** The title that the agent derived by itself, if it has one yet and sends none in its events. */
  nativeTitle?(session: AgentSession): string | undefined;
}

export interface HookCall {
  payload: JsonObject;
  /** The hook's second argument, for payloads that do not name their event. */
  event: string;
  /** The few variables that `shell-hooks/hook.sh` records. */
  env: Environment;
  /** Of the process that ran the hook. */
  argv: readonly string[];
  pid?: number;
}

export type Signal =
  | { type: 'start'; origin: Origin }
  /** `returns`: this agent can go back to an earlier conversation without a start event. */
  | { type: 'prompt'; text: string; returns?: boolean }
  /** `promptless`: a turn from an agent that may never report its prompts. */
  | { type: 'activity'; promptless?: boolean }
  /** The agent is leaving the pane. A conversation that merely gives way to another needs no signal. */
  | { type: 'end' }
  /** From the shell or a profile: a program is about to start, `queued` behind other commands, or has finished. */
  | { type: 'launch'; queued?: boolean; prompt?: string }
  | { type: 'exit' };

/** One hook call in our terms. Text is raw; the watcher redacts and cuts it. */
export interface Report {
  signal: Signal;
  /** The agent to credit, where that is not the adapter's own. */
  agent?: string;
  /** The native conversation id. */
  id?: string;
  /** From a sub-agent, a nested or headless run, or a run of unknown ancestry: activity only. */
  child?: boolean;
  /** The name that the user gave the conversation inside the agent. */
  name?: string;
  /** The title that the agent derived by itself. */
  nativeTitle?: string;
  state?: AgentState;
  /** The current tool or the latest reply; never the prompt. */
  activity?: string;
  /** Reads a reply that the agent saves only some moments after its hook. */
  savedReply?: () => string | undefined;
  cwd?: string;
  transcript?: string;
  route?: ModelRoute;
  /**
   * From a server that works for the agent in many panes, so its process says nothing of the pane. The pane is the one
   * that shows the prompt, after the mark. `fix` is for the user, where that leaves a doubt. The server works only for
   * processes with the same `homeOf` as its own.
   */
  shared?: { promptMark: string; fix: string; homeOf(env: Environment): string };
}

/** What only the running agent knows about the way to its model. */
export interface ModelRoute {
  model?: string;
  /** A word that the agent's plugin and its adapter agree on. */
  via?: string;
  /** The shared server that talks to the model. Its environment holds the account, not that of the pane's process. */
  server?: ProcessIdentity;
}

export interface InstallContext {
  env: Environment;
  /** The path of the POSIX hook. */
  hook: string;
}

export type HookSite =
  /** A JSON file shared with others. Each entry is appended to the array at its path. */
  | {
      type: 'entries';
      file: string;
      allowsComments: boolean;
      entries: { path: string[]; value: unknown }[];
      /** Top-level keys that the file needs, set only where missing. */
      requires?: JsonObject;
    }
  /** A file that is all ours. */
  | { type: 'file'; file: string; content: string };

/** A running agent, read from its process when a job starts. */
export interface AgentSession {
  pid: number;
  argv: readonly string[];
  env: Environment;
  cwd: string;
  id?: string;
  transcript?: string;
  route?: ModelRoute;
}

export interface OneShotRequest {
  /** Our instructions: safe as an argument. */
  system: string;
  /** Holds the user's text: for stdin or a file, never an argument. */
  user: string;
  /** Empty for the agent's cheap default. */
  model: string;
  env: Environment;
  /** The conversation's own session, when that agent is the one asked. */
  session?: AgentSession;
}

/** In an argument, stands for the absolute path of the working folder. No real argument can hold it. */
export const WORK_FOLDER = '\0';

export interface OneShot {
  /** Arguments to try. A later list runs only when the CLI rejected the one before, so no model was called. */
  attempts: readonly [string[], ...string[][]];
  /** Recognises that rejection in the CLI's output. */
  rejectedArguments?: RegExp;
  /** The cause to give when every list was rejected. */
  whenRejected?: string;
  input: string;
  env?: Environment;
  /** Written into the working folder first, by relative path. */
  files?: Record<string, string>;
  /** For a CLI that keeps a record of every folder that it has run in. */
  fixedFolder?: boolean;
}

export interface ServerCall {
  url: URL;
  authorization: string | undefined;
  body: JsonObject;
  replyIn(answer: JsonObject): string | undefined;
}
