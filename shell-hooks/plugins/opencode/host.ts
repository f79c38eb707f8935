import type { State } from '../report.ts';

export interface SessionInfo {
  parentId: string | undefined;
  /** Undefined until OpenCode or the user has given one. */
  title: string | undefined;
  isFork: boolean;
  createdAt: number;
  folder: string | undefined;
}

export interface Prompt {
  id: string;
  text: string;
  createdAt: number;
}

/** What the plugin needs from either major version. All but `fetch` read the TUI's own cache. */
export interface Host {
  /** The session's id; null on the home screen, and undefined on any other page. */
  onScreen(): string | null | undefined;
  cached(id: string): SessionInfo | undefined;
  /** Asks the server, and changes nothing there. */
  fetch(id: string): Promise<SessionInfo | undefined>;
  lastPrompt(id: string): Prompt | undefined;
  state(id: string): State;
  /** The latest tool, or with `finished` the reply that followed it. */
  activity(id: string, finished: boolean): string | undefined;
  /** Whether the model gave the session this title with a tool. */
  renamesItself(id: string, title: string): boolean;
  route(id: string): { model: string | undefined; via: string };
  /** Calls back when the cache may have changed. Returns a stop function. */
  listen(changed: () => void): () => void;
}
