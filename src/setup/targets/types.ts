import type { FileSite } from '../../agents/types.ts';
import type { LineSyntax, Site } from '../edit/site.ts';

/** Something that `install` can set up. */
export interface Target {
  name: string;
  label: string;
  kind: 'agent' | 'shell' | 'multiplexer';
  /** The names of its program. */
  commands: readonly string[];
  sites(): Site[];
  /** The `syntax` of its line sites. `uninstall` also needs it for files that only a receipt names. */
  lineSyntax?: LineSyntax;
  /** The sites that are all ours. Every `watch` calls this, so it must not start a program. */
  ownFiles(): FileSite[];
  /** Whether it is in use although its program is not on the PATH. */
  isEvident?(): boolean;
  /** What the user misses while it is not installed. An agent has none: without hooks it loses its titles. */
  lossWithout?: string;
  /** Why it does not work although it is installed, and the step that mends it. */
  problem?(): { cause: string; fix: string } | undefined;
  /** A change that is no edit to a file, for `setup` to show before it asks. */
  alsoChanges?: string;
  /** Printed after `install NAME`, `uninstall NAME` and `setup`. */
  closingWords?: { install?: string; uninstall?: string; setup?: string };
  /** What the user must still do after `install`. */
  nextStep?(): string | undefined;
  /** Runs once its sites are gone, and returns what the user must still do. */
  afterUninstall?(): string | undefined;
}
