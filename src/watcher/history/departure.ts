import type { Multiplexer, PaneInfo } from '../../multiplexers/types.ts';
import { mayHaveReadKeysSince } from '../../system/terminal.ts';
import type { Departure, Seat } from '../store/history-store.ts';

/**
 * A shutdown or a logout may end the agents before their server, and most agents report a signal just as they report
 * `/exit`. These rules tell the two apart by what else can be seen.
 */

/** From the user's last key until we notice that the agent has ended. */
const QUITTING_MS = 4000;
/** Agents that get a signal at the same moment are found ended within this time of each other. */
const TOGETHER_MS = 3000;
/** A shutdown spares no agent for longer than this. */
export const SLOWEST_AGENT_MS = 5000;
/** A server that lasts this long after its agents was not being shut down. */
const SLOWEST_SERVER_MS = 30_000;

/** Asks a server how its conversations have left their seats. Undefined if the server is ending too. */
export async function askAboutDepartures(
  multiplexer: Multiplexer,
): Promise<((seat: Seat) => Departure | 'closed') | undefined> {
  try {
    const open = await multiplexer.panes();
    const exited = (await multiplexer.shells.exitedPanes?.()) ?? [];
    return open.length > 0 ? (seat) => departureFrom(seat, open, exited) : undefined;
  } catch {
    return undefined;
  }
}

function departureFrom({ pane: id = '' }: Seat, open: PaneInfo[], exited: string[]): Departure | 'closed' {
  const at = Date.now();
  const pane = open.find((each) => each.id === id);
  if (pane?.tty) return { at, sign: mayHaveReadKeysSince(pane.tty, at - QUITTING_MS) ? 'keys' : 'no-keys' };
  return pane || exited.includes(id) ? { at, sign: 'pane-exited' } : 'closed';
}

/** Whether so much has gone on running that no shutdown can have caused this. `others` are the seats of its server. */
export function wasOutlived({ at }: Departure, others: Seat[]): boolean {
  const hasSurvivor = others.some(({ departure }) => !departure);
  return Date.now() - at >= (hasSurvivor ? SLOWEST_AGENT_MS : SLOWEST_SERVER_MS);
}

/** Whether a conversation was ended by the same cause as its server. `others` are the other seats of that server. */
export function endedWithServer({ departure }: Seat, others: Seat[]): boolean {
  if (!departure || departure.sign === 'no-keys') return true;
  const hasCompany = others.some((other) => Math.abs((other.departure?.at ?? 0) - departure.at) <= TOGETHER_MS);
  // The server ends with its last pane, so the last panes of a shutdown are never seen to exit.
  return hasCompany && (departure.sign === 'pane-exited' || others.every((other) => other.departure));
}
