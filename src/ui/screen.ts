import type { ReactElement } from 'react';
import type { Feed } from './feed.ts';
import type { Size } from './parts/page.tsx';
import type { Key } from './terminal/keys.ts';

/** Screens keep their state outside React, so that each key of a burst sees what the one before it did. */
export interface Screen {
  press(key: Key): void;
  view(size: Size): ReactElement;
}

export interface Options {
  sidebar: boolean;
  /** The names of the agents whose programs can be found. */
  installedAgents(): Promise<string[]>;
}

/** What the screens share. */
export interface App extends Options {
  feed: Feed;
  /** Asks for a frame soon. Keys and pushes do so by themselves. */
  redraw(): void;
  /** For a view that changes with time: asks for another frame after so long, unless one comes sooner. */
  redrawIn(milliseconds: number): void;
  /** Holds back key presses until `work` has ended. */
  holdKeys(work: Promise<unknown>): void;
  open(screen: Screen): void;
  /** Returns to the screen before; from the first, quits. */
  back(): void;
  quit(): void;
}
