import { createContext, useContext, useSyncExternalStore } from 'react';
import type { Feed, FeedState } from './feed.ts';

export interface Size {
  width: number;
  height: number;
}

/** What the `ui` command hands to the screens. */
export interface Options {
  feed: Feed;
  sidebar: boolean;
  /** The names of the agents whose programs can be found. */
  installedAgents(): Promise<string[]>;
}

export const OptionsContext = createContext<Options | undefined>(undefined);
export const SizeContext = createContext<Size>({ width: 80, height: 24 });

export function useOptions(): Options {
  const options = useContext(OptionsContext);
  if (!options) throw new Error('useOptions needs an <App> around it');
  return options;
}

export function useFeed(): FeedState {
  const { feed } = useOptions();
  return useSyncExternalStore(feed.subscribe, feed.getState);
}

/** The room that a component has: the screen or, inside a `Page`, its body. */
export function useSize(): Size {
  return useContext(SizeContext);
}
