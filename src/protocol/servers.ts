import type { Tab } from './types.ts';

/**
 * A short name for each server that the tabs are in, by `Tab.server`: its multiplexer and, where several servers are of
 * that kind, as much of the end of its socket's path as tells it from the others.
 */
export function serverNames(tabs: readonly Tab[]): Map<string, string> {
  const kinds = new Map(tabs.map(({ server, multiplexer }) => [server, multiplexer]));
  return new Map(
    [...kinds].map(([server, kind]) => {
      const others = [...kinds.keys()].filter((other) => other !== server && kinds.get(other) === kind);
      return [server, others.length > 0 ? `${kind} ${ownEnding(server, others)}` : kind];
    }),
  );
}

function ownEnding(path: string, others: readonly string[]): string {
  const endings = path.split('/').map((_, index, parts) => parts.slice(-1 - index).join('/'));
  return endings.find((ending) => !others.some((other) => other.endsWith(`/${ending}`))) ?? path;
}
