import type { AgentState, ModelRoute, Origin } from '../conversation/types.ts';
import type { Environment } from '../system/environment.ts';
import type { JsonObject } from '../system/json.ts';
import type { Resuming } from './shared/resuming.ts';
import type { TitleShape } from './title-shape.ts';
import type { Witness, WitnessedProcess } from './witness.ts';

/** What we know of an agent's program, whether or not it has hooks. */
export interface Program {
  /** As users type it: `install NAME`, `agents.NAME.hooks`, `provider`. */
  name: string;
  /** The names of its program; the first is the one to run. */
  commands: readonly [string, ...string[]];
  /** How `launch` passes a profile's prompt and instructions. The default is one last argument. */
  firstMessage?(prompt: string, instructions: string): FirstMessage;
  screen?: ScreenHabits;
}

export interface FirstMessage {
  args: string[];
  input?: string;
}

/** What an agent draws around the conversation. Patterns are tested on single lines, without borders or padding. */
export interface ScreenHabits {
  /** The name before the version number in its start-up banner. */
  banner?: string;
  /** Lines of its interface, which say nothing of the task. */
  furniture?: RegExp;
  /** The first line of a paragraph of its interface, such as a banner or a tip. */
  aside?: RegExp;
  /** What stands before a message from the user, where that is not `>`, `❯` or `›`. */
  messageMark?: RegExp;
  /** Text after which it takes long to start, so that only a marked message shows that work has begun. */
  slowStart?: string;
}

/** The adapter of an agent with hooks. */
export interface Agent extends Program {
  label: string;
  /** Names that other programs have too. A file of such a name is this agent only if it links to one of `commands`. */
  aliases?: readonly string[];
  /** The variables that `read` needs from a hook's environment. They are written to disk, so none may hold a key. */
  hookVariables?: readonly string[];
  /** The variables that tie a process to the agent's running session. A provider gets none of them. */
  paneVariables?: RegExp;
  /**
   * Whether a hook's environment may lack something that chooses the agent's account, which matters where there is no
   * `/proc`.
   */
  withholdsFromHooks?(env: Environment, process: HookedProcess): Promise<boolean>;
  /** Undefined for a call that means nothing to us. */
  read(call: HookCall): Report | undefined;
  /** A second source of the agent's state, conversation and name, for the changes that fire no hook. */
  witness?(process: WitnessedProcess): Witness;
  /** Lets the agent be known by its terminal title alone, where its hooks cannot reach us. */
  titleShape?: TitleShape;
  /** For an agent that sends no hook before its first prompt. Its pane is followed from the launch, for the witness. */
  quietStart?: {
    /** The files and folders that change when it starts. */
    traces(env: Environment): string[];
    appliesTo(argv: readonly string[]): boolean;
  };
  /** Absent where the agent cannot open a conversation by its id. Its conversations then stay out of the history. */
  resume?: Resuming;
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
  /** The adapters' `hookVariables`, and those that locate the pane. */
  env: Environment;
  /** Of the process that ran the hook. */
  argv: readonly string[];
  pid?: number;
}

export type Signal =
  /**
   * `named`: a name that comes with this start is the user's, and not one that the agent derived.
   * `parent`: the agent's id for the conversation that a fork came from, where that may be in no pane.
   */
  | { type: 'start'; origin: Origin; named?: boolean; parent?: string }
  /**
   * `returns`: this agent can go back to an earlier conversation without a start event.
   * `isFirst`: its own record shows no earlier turn, so the conversation is new even if its start never came.
   */
  | { type: 'prompt'; text: string; returns?: boolean; isFirst?: boolean }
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
  /** Which sub-agent, where the agent tells. */
  subAgent?: string;
  /** The name that the user gave the conversation inside the agent. */
  name?: string;
  /** The title that the agent derived by itself. */
  nativeTitle?: string;
  state?: AgentState;
  /** The current tool or the latest reply; never the prompt. */
  activity?: string;
  cwd?: string;
  transcript?: string;
  route?: ModelRoute;
  /** Set where the hook was run by a server that works for many panes, whose process says nothing of the pane. */
  shared?: SharedServer;
  /** Set where the hook was run by a background worker, which other processes show on their terminals. */
  worker?: BackgroundWorker;
}

export interface BackgroundWorker {
  /** The pids of the processes that show it now. */
  viewers(): number[];
  /** The files and folders that change when a viewer comes or goes. */
  files: string[];
}

/** How to find the pane behind a shared server's event: it is the one whose screen shows the prompt. */
export interface SharedServer {
  /** What the agent draws before a prompt that was sent. */
  promptMark: string;
  /** What it draws after the mark, where that is not the prompt. */
  shown?: string;
  /** The server works only for processes whose config folder is the same as its own. */
  homeOf(env: Environment): string;
  /** Whether a terminal title names this conversation, which settles it where several panes show the prompt. */
  isNamedIn(terminalTitle: string, id: string): boolean;
  /** What the user can do where no one pane is found. */
  fix: string;
}

export interface InstallContext {
  env: Environment;
  /** The path of the POSIX hook. It starts with `~/` where it is in the home folder. */
  hook: string;
}

export type HookSite = EntriesSite | FileSite;

/** A JSON file that also holds the user's own settings. */
export interface EntriesSite {
  type: 'entries';
  file: string;
  allowsComments: boolean;
  entries: Entry[];
  /** Top-level keys that the file needs, set only where missing. */
  requires?: JsonObject;
  /**
   * How to treat a command in the wording of an earlier version. By default it counts as working, and `install` rewords
   * it. `keep` is for an agent that would ask for approval again, and `broken` for one that cannot use that wording.
   */
  earlierCommands?: 'keep' | 'broken';
}

/** A value to append to the list at a path of keys. */
export interface Entry {
  path: string[];
  value: unknown;
}

/** A file that is all ours. */
export interface FileSite {
  type: 'file';
  file: string;
  content: string;
}

/** A running agent, read from its process when a job starts. */
export interface AgentSession {
  pid: number;
  argv: readonly string[];
  env: Environment;
  /** The folder that the agent reported. It may have moved there since its start. */
  cwd: string;
  /** Every folder where it may have been started. Empty where nothing tells. */
  startFolders(): string[];
  /** No such session is open: `doctor` imagines one, which has the agent's default model. */
  isImagined?: boolean;
  id?: string;
  transcript?: string;
  route?: ModelRoute;
}

export interface OneShotRequest {
  /** Our instructions: safe as an argument. */
  system: string;
  /** Holds the user's text: for stdin or a file, never an argument. */
  user: string;
  /** The model that the user set for titles. If it is empty, the adapter picks a small one or the conversation's own. */
  model: string;
  /** The small model is not offered, so the adapter must pick the conversation's own. */
  wantsOwnModel?: boolean;
  env: Environment;
  /** The conversation's own session, when that agent is the one asked. */
  session?: AgentSession;
}

/** In an argument, stands for the absolute path of the working folder. No real argument can hold it. */
export const WORK_FOLDER = '\0';

export interface OneShot {
  /** The model that the arguments name. Undefined where the CLI chooses. */
  model: string | undefined;
  /** Lists of arguments, each safe by itself. A later one runs only if the CLI rejected the one before and asked no model. */
  commandLines: readonly [string[], ...string[][]];
  /** Recognises that rejection in the CLI's output. */
  rejectedArguments?: RegExp;
  /** The cause to give when every list was rejected. */
  whenRejected?: string;
  /** What the CLI prints on stderr before it repeats a failed request. The run is ended there. */
  retryNotice?: RegExp;
  /** The CLI cannot be kept from sending a request again when the server is overloaded. */
  retriesItself?: boolean;
  input: string;
  env?: Environment;
  /** Written into the working folder first, by relative path. */
  files?: Record<string, string>;
  /** For a CLI that keeps a record of every folder that it has run in. */
  fixedFolder?: boolean;
}

export interface ServerCall {
  model: string | undefined;
  url: URL;
  authorization: string | undefined;
  body: JsonObject;
  replyIn(answer: JsonObject): string | undefined;
}

/** What can be found out about an agent's process where only its hooks' environment is known. */
export interface HookedProcess {
  cwd: string;
  /** Whether it has a variable of such a name that its hooks lack. Undefined where the system does not show that. */
  isHiding(variables: RegExp): Promise<boolean | undefined>;
}
