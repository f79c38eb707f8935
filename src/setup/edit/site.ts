import type { EntriesSite, HookSite } from '../../agents/types.ts';

/** One line in a file of the user's, in a language whose comments start with `#`. */
export interface LineSite {
  type: 'line';
  file: string;
  /** The program that reads the line. The comment at its end names it, since two shells may share one file. */
  program: string;
  line: string;
  syntax: LineSyntax;
}

/** What we must know of a file's language to put our line in and to take it out. */
export interface LineSyntax {
  /** Matches our command in any layout, in text without comments. Its first group is the part that names our file. */
  command: RegExp;
  /** A command that does nothing. It takes the place of ours where the user's code needs a command there. */
  noOp: string;
  /** Whether the code before and after our command makes a block that may not be empty. */
  needsCommand?(before: string, after: string): boolean;
  /** The offset at which to add the line. The default is the end of the file. */
  insertAt?(text: string): number;
  /** Whether the program itself accepts the text, where it can say so without running it. */
  parses?(text: string): boolean;
}

/** A file that `install` edits or makes. */
export type Site = HookSite | LineSite;

/** A file that also holds the user's own text. */
export type SharedSite = EntriesSite | LineSite;

/** What one target has in one file. */
export interface Part<Kind extends Site = Site> {
  target: string;
  site: Kind;
}

/** The state of our part of a file. `outdated` means that some of it is there, but does not do all of its work. */
export type Presence = 'missing' | 'outdated' | 'working';

/** How our part goes into a user's file and out again. Text that cannot be edited causes a `UserError`. */
export interface SharedFormat {
  encoding: 'utf8' | 'latin1';
  add(text: string): string;
  remove(text: string): string;
  /** Whether the user's part still reads as it did before the edit. Nothing is written otherwise. */
  isSafeEdit(before: string, after: string): boolean;
  presence(text: string): Presence;
  /** What the user can add by hand where we cannot edit the file. */
  snippet(): string;
}
