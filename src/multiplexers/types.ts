import type { Finding } from '../findings.ts';
import type { Environment } from '../system/environment.ts';

/** A multiplexer program, such as tmux. */
export interface MultiplexerKind {
  name: string;
  /**
   * The running server that these variables name, if any. They may be stale or inherited from an outer
   * terminal, so the caller checks the pane's tty before it trusts them.
   */
  locate(env: Environment): Location | undefined;
  /** The variables of a pane in each server that runs for this user, where they can be found from outside. */
  findServers?(env: Environment): Promise<Record<string, string>[]>;
  open(address: ServerAddress, host: Host): Multiplexer;
}

export interface Location {
  address: ServerAddress;
  /** Absent in popups and key bindings, and where an agent drops the variable. */
  paneId?: string;
  /** The caller runs in a popup or a key binding, whose keys do not count as use of the client that shows it. */
  inPopup?: boolean;
}

/** Plain data: it is stored, and opens the same server again after a watcher restart. */
export interface ServerAddress {
  kind: string;
  socket: string;
  /** Differs after a server restart, when socket paths and pane ids repeat. */
  instance: string;
  pid?: number;
  /** The command-line program that matches this server's version. */
  program?: string;
}

/** What the watcher provides to a multiplexer's adapter. */
export interface Host {
  /** A private folder for whatever the server itself cannot remember. It goes when the server does. */
  folder: string;
  /** The stable program that key bindings run. */
  launcher: string;
}

export interface PaneInfo {
  /** As the multiplexer's own commands spell it: `%3`, `3`. */
  id: string;
  /** The window or tab that holds the pane now. */
  windowId: string;
  /** That window's number in the tab bar. */
  windowNumber?: number;
  workspace: string;
  /** Its place in the workspace, where a plugin can restore a layout by such places: `2.0`. */
  position?: string;
  /** A device path such as `/dev/pts/3`; empty where the pane has none. */
  tty: string;
  /** The pane's first process, where the multiplexer tells. */
  pid?: number;
  cwd: string;
  /** What the program inside last set as its terminal title, also where we have written over that since. */
  terminalTitle: string;
  /** Where the multiplexer tells: whether a view of ours is on it, and whether its program has the alternate screen. */
  showsOurs?: boolean;
  hasOwnScreen?: boolean;
  /** The height of its screen, from a multiplexer that cannot tell `hasOwnScreen`. */
  rows?: number;
}

export const MARKS = { waiting: '◆', unseen: '✓' } as const;
export type Mark = (typeof MARKS)[keyof typeof MARKS];

/** What a pane should show. All of it is plain text, to be written so that it stays text. */
export interface PaneView {
  /** Null takes our title away and gives the earlier names back. */
  title: string | null;
  /** The title as the window or tab shows it: formatted and cut. Null exactly when `title` is. */
  name: string | null;
  /** Null when no agent runs in the pane. */
  state: string | null;
  holdPaneTitle: boolean;
  /** For an agent that waits for the user, or whose turn ended unseen. */
  mark?: Mark;
  /** Labels are told apart from the others in their workspace. */
  workspace?: string;
  /** The window names in whose place a label shows the title. */
  genericNames?: readonly string[];
  /** A plugin has put the pane back in an agent's place, with the title that it had under that agent. */
  isRestored?: boolean;
}

export interface DiagnosedPane {
  id: string;
  /** What `doctor` calls it. */
  subject: string;
  /** What to type after `--pane`. */
  paneOption: string;
  hasTitle: boolean;
}

export const RELEASED_VIEW: PaneView = { title: null, name: null, state: null, holdPaneTitle: false };

/** What resuming a conversation needs of a server. */
export interface ShellControl {
  /**
   * Opens a window or tab with the user's shell, and returns its pane. It opens in `workspace`, which is made if it is
   * missing, or else in that of the pane `near`.
   */
  open(folder: string, place: { workspace?: string; near?: string }): Promise<string>;
  /** Types a line and Enter into this pane alone. A space before it keeps it out of many shells' history. */
  type(id: string, line: string): Promise<void>;
  close(id: string): Promise<void>;
  /** The latest panes that closed because their first process ended, and not on a command of the user's. */
  exitedPanes?(): Promise<string[]>;
  /** The panes that a plugin may have put back after the server ended. */
  restoredPanes?(): Promise<PaneInfo[]>;
}

export interface JumpStart {
  /** The multiplexer's name for the client that jumps. The default is the one used last. */
  client?: string;
  /** The pane of the sidebar that comes along. The default is the sidebar that the client shows, if any. */
  sidebar?: string;
}

/** One running server. Every method rejects with a `UserError` that holds no title or pane text. */
export interface Multiplexer {
  /** Whether `watchLayout` can be relied on to call back when an agent changes its terminal title. */
  readonly reportsTerminalTitles: boolean;
  readonly shells: ShellControl;
  /** Synchronous and without starting a process: it runs every second while agents do. */
  isRunning(): boolean;
  /** Sets up whatever the server needs to show titles, and our keys. Safe to repeat. */
  prepare(): Promise<void>;
  /** Gives every pane and window its own name back, and undoes `prepare`. */
  unprepare(): Promise<void>;
  /** Checks that the server answers and can show titles. `subject` is what `doctor` calls it. */
  diagnose(subject: string, settings: { holdPaneTitle: boolean }): Promise<Finding[]>;
  /** Says what keeps a pane's title out of its window's name. */
  diagnoseWindow?(pane: DiagnosedPane): Promise<Finding[]>;
  /** Shows a line of text to whoever looks at the pane, for a key binding that has no terminal to print to. */
  notify?(id: string, text: string): Promise<void>;
  pane(id: string): Promise<PaneInfo | undefined>;
  panes(): Promise<PaneInfo[]>;
  /**
   * The screen and up to `historyLines` above it, oldest line first. An alternate screen has no history.
   * With `styled`, the text holds the escape sequences of its colours.
   */
  capture(id: string, historyLines: number, styled?: boolean): Promise<string>;
  /** The text as this multiplexer can safely show it. Applying it twice changes nothing more. */
  safeText(text: string): string;
  /**
   * Shows each view, skipping closed panes, and never replaces a window name that the user chose. It needs no
   * `prepare` before it, and writes again whatever is missing from the host's folder.
   */
  show(views: ReadonlyMap<string, PaneView>): Promise<void>;
  /** Makes `watchLayout` call back also when any pane gets a terminal title that matches this POSIX pattern. */
  listenForAgentTitles?(pattern: string): Promise<void>;
  /** Notes the pane's own title as the one to give back, before a program that is starting replaces it. */
  notePaneTitle?(id: string): Promise<void>;
  /** Notes the present name of the pane's window, for `takeWindow`. */
  noteWindowName(id: string): Promise<void>;
  /**
   * Replaces the user's name for the pane's window with ours, unless the user renamed it since `noteWindowName`.
   * The user's name returns when the window has no title left.
   */
  takeWindow(id: string): Promise<void>;
  /** Drops the user's name for the pane's window, so that it follows titles again. Returns that name. */
  resetWindow(id: string): Promise<string | undefined>;
  /** The name of the pane's window, if it is one that the user gave. */
  manualWindowName(id: string): Promise<string | undefined>;
  /** Names the pane's window as if the user had. */
  renameWindow(id: string, name: string): Promise<void>;
  /** The client that was used last, if any is attached, and the pane in front for it. */
  inFront?(): Promise<{ paneId: string; client: string | undefined }>;
  /** The panes that some client shows now. While a pane has the unseen mark, `watchLayout` reports a look at it. */
  shownPanes?(): Promise<string[]>;
  /** The terminals that its clients run on, where a bell in a pane would not reach them all. */
  clientTerminals?(): Promise<string[]>;
  /**
   * Brings the pane to the front, and a sidebar along where panes can move. Returns the client's pid where it runs on a
   * terminal, which may be a pane of another multiplexer.
   */
  focus(id: string, from?: JumpStart): Promise<number | void>;
  /** Calls back, with no polling, when panes may have closed or moved or the server ended. Returns a stop function. */
  watchLayout(changed: () => void): () => void;
}
