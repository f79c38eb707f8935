import { useApp, useStdin } from 'ink';
import {
  createContext,
  useContext,
  useEffect,
  useEffectEvent,
  useState,
  type ReactElement,
  type ReactNode,
} from 'react';
import { useFeed } from '../context.ts';
import { readInput, type Input, type Key, type Mouse } from '../terminal/input.ts';

interface InputHub {
  handlers: Set<(input: Input) => void>;
  hold(work: Promise<unknown>): void;
}

const InputContext = createContext<InputHub>({ handlers: new Set(), hold: () => undefined });

/** Hands out one input for each render, so that every key of a burst meets the screen as the key before it left it. */
export function InputProvider({ children }: { children: ReactNode }): ReactElement {
  const { stdin } = useStdin();
  const { exit } = useApp();
  const { isStarting } = useFeed();
  const [waiting, setWaiting] = useState<readonly Input[]>([]);
  const [holds, setHolds] = useState(0);
  const [hub] = useState<InputHub>({
    handlers: new Set(),
    hold(work) {
      setHolds((count) => count + 1);
      void work.finally(() => setHolds((count) => count - 1));
    },
  });

  useEffect(() => {
    stdin.once('end', () => exit()).once('error', () => exit());
    return readInput(stdin, (input) => {
      if ('name' in input && input.name === 'ctrl+c') exit();
      else setWaiting((inputs) => [...inputs, input]);
    });
  }, [stdin, exit]);

  // Keys that are typed ahead are meant for the list, so they wait for it. A key that quits need not.
  const [first] = waiting;
  const next = holds === 0 && (!isStarting || isQuitKey(first)) ? first : undefined;
  useEffect(() => {
    if (!next) return;
    for (const handle of hub.handlers) handle(next);
    // oxlint-disable-next-line react/set-state-in-effect -- The render that this causes is what lets the next input in.
    setWaiting((inputs) => inputs.slice(1));
  }, [next, hub]);

  return <InputContext value={hub}>{children}</InputContext>;
}

function isQuitKey(input: Input | undefined): boolean {
  return input !== undefined && 'name' in input && ['q', 'escape'].includes(input.name);
}

/** Like Ink's `useInput`: every mounted handler gets every key. */
export function useKeys(handle: (key: Key) => void): void {
  useHandler((input) => 'name' in input && handle(input));
}

export function useMouse(handle: (mouse: Mouse) => void): void {
  useHandler((input) => 'action' in input && handle(input));
}

/** The returned function holds input back until some work has ended, for work that decides what the next key means. */
export function useHoldInput(): InputHub['hold'] {
  return useContext(InputContext).hold;
}

function useHandler(handle: (input: Input) => unknown): void {
  const { handlers } = useContext(InputContext);
  const onInput = useEffectEvent(handle);
  useEffect(() => {
    const handler = (input: Input): unknown => onInput(input);
    handlers.add(handler);
    return () => void handlers.delete(handler);
  }, [handlers]);
}
