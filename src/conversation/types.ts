import type { ProcessIdentity } from '../system/process-table.ts';

export type TitleSource = 'draft' | 'generated' | 'manual';
export type AgentState = 'working' | 'waiting' | 'idle';
export type Origin = 'new' | 'resume' | 'fork';

export interface Title {
  text: string;
  source: TitleSource;
}

/** What is stored of a conversation, so that a resume in any pane shows its title again and repeats no call. */
export interface Memory {
  title: Title | null;
  /** Given by the user, with `rename` or inside the agent. */
  name: string | null;
  /** The conversation's name as the agent last reported it, so that a rename just before an exit is noticed at the resume. */
  seenName?: string;
  attempted: boolean;
}

export interface PastConversation {
  /** Opaque, and different for each agent and native id. */
  id: string;
  prompt: string | null;
  /**
   * `eligible`: its first prompt will be titled. `unannounced`: met mid-way, though its start may yet arrive.
   * `settled`: only the user can ask for a title.
   */
  standing: 'eligible' | 'unannounced' | 'settled';
}

export interface Conversation extends PastConversation {
  agent: string;
  /** The agent gave no id, so this one stands for its whole run. */
  anonymous: boolean;
  /** Where the task will be read from. It is `either` until the agent reports a prompt, or works without one. */
  learnsFrom: 'prompt' | 'screen' | 'either';
  attempted: boolean;
  name: string | null;
  /** The conversation's name as the agent last reported it. Only a change counts as a rename. */
  seenName: string | null;
}

export interface Job {
  id: number;
  /** `bulk` is the user too, but never replaces a manual name. `topic` is an automatic job of `followTopic`. */
  by: 'auto' | 'user' | 'bulk' | 'topic';
}

/** All that the rules know of one pane. */
export interface Naming {
  /** Null while no agent runs. */
  current: Conversation | null;
  /** The conversations that the pane has left, newest first. */
  left: PastConversation[];
  /** When the hook that began the current conversation started. */
  switchedAt: number;
  /** Hooks were off for a while, so the agent may have resumed a conversation without our knowing. */
  missedEvents: boolean;
  /** The draft or generated title, also while a manual one hides it. */
  title: Title | null;
  /** Set with `rename`; stays until `reset`. */
  manual: string | null;
  /** Set inside the agent; stays until the agent exits. */
  agentName: string | null;
  job: Job | null;
  jobsStarted: number;
  /** When `followTopic` last started a job in this pane. */
  followedAt?: number;
  error: string | null;
  /** Grows when the conversation or the shown title changes; 0 until then. */
  revision: number;
}

/** A pane's names before the user changed them. `title` is there only if the change was to replace it. */
export type Names = Pick<Naming, 'manual' | 'agentName'> & Pick<Conversation, 'name'> & Partial<Pick<Naming, 'title'>>;

interface Hook {
  agent: string;
  id: string;
  /** When the hook started and when it had written its event, in milliseconds. */
  at: number;
  writtenAt?: number;
  /** From a sub-agent, a nested or headless run, or a run of unknown ancestry. */
  child?: boolean;
  name?: string;
}

export interface StartSignal {
  type: 'start';
  origin: Origin;
  /** The agent gave no id. */
  anonymous?: boolean;
  /** The agent may never report a prompt, so its screen has to do. */
  promptless?: boolean;
  /** The name that comes with this start is the user's. Otherwise it may be one that the agent derived. */
  named?: boolean;
  /** For a fork: the conversation that it came from, where that may not be the one in this pane. */
  parent?: string;
}

export type HookSignal =
  | StartSignal
  /**
   * `text` is null when the prompt says nothing. `returns`: this agent resumes with no start event.
   * `isFirst`: the agent's own record shows no earlier turn.
   */
  | { type: 'prompt'; text: string | null; returns?: boolean; isFirst?: boolean }
  | { type: 'activity'; promptless?: boolean }
  | { type: 'end' };

export type HookEvent = Hook & HookSignal;

export type NamingEvent =
  | HookEvent
  | { type: 'exit' }
  | { type: 'close' }
  | { type: 'screen-ready' }
  | { type: 'rename'; text: string }
  | { type: 'reset' }
  | { type: 'undo'; names: Names }
  | { type: 'regenerate'; by: 'user' | 'bulk' }
  /** Several prompts in a row have left the title's subject. */
  | { type: 'topic-moved'; at: number }
  | { type: 'result'; job: number; title: Title }
  | { type: 'failure'; job: number; error: string }
  /** The title that the agent made for itself, found after this job had failed. */
  | { type: 'own-title'; job: number; text: string }
  /** The name in the terminal title of an agent whose hooks cannot reach us. Null where it shows none. */
  | { type: 'far-title'; text: string | null }
  /** Another pane on the same conversation has changed what is remembered of it. */
  | { type: 'shared'; memory: Memory }
  | { type: 'hooks-paused' }
  | { type: 'switches-changed' }
  | { type: 'restart' };

export type Effect =
  { type: 'remember'; id: string; memory: Memory } | { type: 'cancel-job'; job: Job } | { type: 'start-job'; job: Job };

/** What the rules may read besides the pane's own state. */
export interface World {
  enabled: boolean;
  autoGenerate: boolean;
  draft: boolean;
  followTopic: boolean;
  recall(id: string): Memory | undefined;
  draftOf(prompt: string): string | undefined;
}

/** What only the running agent knows about the way to its model. */
export interface ModelRoute {
  model?: string;
  /** A word that the agent's plugin and its adapter agree on. */
  via?: string;
  /** The shared server that talks to the model. Its environment holds the account, not that of the pane's process. */
  server?: ProcessIdentity;
}

/** The agent's process in a pane. */
export interface AgentProcess extends ProcessIdentity {
  /** Known only from the shell or the process table. The process that runs the agent's hooks replaces it. */
  provisional: boolean;
  cwd: string;
  /** Its folder when it was first seen, if that was at the start of a conversation. */
  startedIn?: string | undefined;
  /** The agent's own id for the conversation. */
  id?: string | undefined;
  transcript?: string | undefined;
  route?: ModelRoute | undefined;
  /** Set where the agent runs elsewhere, and this process only holds the connection to it. */
  far?: { project?: string | undefined } | undefined;
}
