import type { Site } from '../sites/types.ts';

/** Something that `install` can set up. */
export interface Target {
  name: string;
  label: string;
  kind: 'agent' | 'shell' | 'multiplexer';
  /** The names of its program. */
  commands: readonly string[];
  sites(): Site[];
  /** What the user must still do after `install`. */
  nextStep?(): string | undefined;
}
