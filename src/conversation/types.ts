export type TitleSource = 'draft' | 'generated' | 'manual';
export type AgentState = 'working' | 'waiting' | 'idle';
export type Origin = 'new' | 'resume' | 'fork';

export interface Title {
  text: string;
  source: TitleSource;
}

/** What outlives the pane, so that a resume anywhere shows the title again and repeats no call. */
export interface Memory {
  title: Title | null;
  /** Given by the user inside the agent. */
  name: string | null;
  /** The agent's name for it as last reported, so that a rename just before an exit is noticed at the resume. */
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
  /** How the task will become known. `either` lasts until the agent shows which. */
  learnsFrom: 'prompt' | 'screen' | 'either';
  attempted: boolean;
  name: string | null;
  /** The agent's name for it as last reported. Only a change counts as a rename. */
  seenName: string | null;
}

export interface Job {
  id: number;
  /** `bulk` is the user too, but never replaces a manual name. */
  by: 'auto' | 'user' | 'bulk';
}

export interface Naming {
  /** Null while no agent runs. */
  current: Conversation | null;
  /** Newest first. */
  left: PastConversation[];
  /** When the hook that began the current conversation started. */
  switchedAt: number;
  /** Hooks were off for a while, so the agent may have resumed a conversation unheard. */
  missedEvents: boolean;
  /** The draft or generated title, also while a manual one hides it. */
  title: Title | null;
  /** Set with `rename`; stays until `reset`. */
  manual: string | null;
  /** Set inside the agent; stays until the agent exits. */
  agentName: string | null;
  job: Job | null;
  jobsStarted: number;
  error: string | null;
  /** Grows when the conversation or the shown title changes; 0 until then. */
  revision: number;
}

interface Hook {
  agent: string;
  id: string;
  /** When the hook started, in milliseconds. */
  at: number;
  /** From a sub-agent, a nested or headless run, or a run of unknown ancestry. */
  child?: boolean;
  name?: string;
}

export type HookEvent =
  | (Hook & { type: 'start'; origin: Origin; anonymous?: boolean; promptless?: boolean })
  /** `text` is null when the prompt says nothing. `returns`: this agent resumes with no start event. */
  | (Hook & { type: 'prompt'; text: string | null; returns?: boolean })
  | (Hook & { type: 'activity'; promptless?: boolean })
  | (Hook & { type: 'end' });

export type NamingEvent =
  | HookEvent
  | { type: 'exit' }
  | { type: 'close' }
  | { type: 'screen-ready' }
  | { type: 'rename'; text: string }
  | { type: 'reset' }
  | { type: 'regenerate'; by: 'user' | 'bulk' }
  | { type: 'result'; job: number; title: Title }
  | { type: 'failure'; job: number; error: string }
  /** Another pane on the same conversation has changed what is remembered of it. */
  | { type: 'shared'; memory: Memory }
  | { type: 'hooks-paused' }
  | { type: 'switches-changed' }
  | { type: 'restart' };

export type Effect =
  { type: 'remember'; id: string; memory: Memory } | { type: 'cancel-job'; job: Job } | { type: 'start-job'; job: Job };

/** What the rules may read besides the pane. */
export interface World {
  enabled: boolean;
  autoGenerate: boolean;
  draft: boolean;
  recall(id: string): Memory | undefined;
  draftOf(prompt: string): string | undefined;
}
