import type { HookSite } from '../../agents/types.ts';

export type EntriesSite = Extract<HookSite, { type: 'entries' }>;
export type FileSite = Extract<HookSite, { type: 'file' }>;

/** One line in a file shared with others, whose comments start with `#`. */
export interface LineSite {
  type: 'line';
  file: string;
  /** The shell, or tmux, that reads it. */
  program: string;
  line: string;
}

/** A file that `install` edits or makes. */
export type Site = HookSite | LineSite;

/** How our part goes into a shared file and out again. Both throw a `UserError` for text that they cannot edit. */
export interface SharedFormat {
  encoding: 'utf8' | 'latin1';
  add(text: string): string;
  remove(text: string): string;
  /** What to add by hand where we cannot. */
  snippet(): string;
}
