import type { FileSite, Site } from '../edit/site.ts';

/** Something that `install` can set up. */
export interface Target {
  name: string;
  label: string;
  kind: 'agent' | 'shell' | 'multiplexer';
  /** The names of its program. */
  commands: readonly string[];
  sites(): Site[];
  /** The sites that are all ours. This runs at every `watch`, so it starts no program. */
  ownFiles(): FileSite[];
  /** What the user must still do after `install`. */
  nextStep?(): string | undefined;
  /** Runs once its sites are gone, and returns what the user must still do. */
  afterUninstall?(): string | undefined;
}
