import { agentWithCommand } from '../../agents/index.ts';
import { usesTerminal } from '../../system/open-files.ts';
import { hasTerminalNow, type ProcessInfo } from '../../system/process-table.ts';
import { ancestorsOf, descendsOnTerminal } from '../../system/processes.ts';
import { hasSandboxTerminal } from '../../system/sandboxes.ts';
import { takesEachKey } from '../../system/terminal.ts';
import { isShell, programOf } from '../../text/command-line.ts';

/** Follows a process outwards, through editors, pty wrappers and sandboxes, to the terminals that its user types on. */

/** Each of their terminals is a pane of their own, whatever they run in. */
const MULTIPLEXER = /^(tmux|screen|zellij|wezterm|dvtm|mtm)\b/i;
/** Wrappers that pass their one terminal's output on as it is. Autocomplete tools call themselves `zsh (qterm)`. */
const PASSES_OUTPUT_ON = /^(script|sudo|su|asciinema|rlwrap)$|\([\w-]*term\)$/;

/** One terminal on which a process can be typed to. */
export interface Seat {
  tty: string;
  /** The process itself, or its nearest ancestor on this terminal. */
  holder: ProcessInfo;
  /** The programs that own the terminals between the process and this one, such as an editor. */
  carriers: ProcessInfo[];
}

/** Innermost first. It ends where the way out leads to a detached or background process, a multiplexer or an agent. */
export function* seatsOf(process: ProcessInfo): Generator<Seat> {
  let seat: Seat | undefined = { tty: terminalOf(process), holder: process, carriers: [] };
  for (; seat; seat = seatOutside(seat)) if (seat.tty) yield seat;
}

export function seatOn(tty: string, process: ProcessInfo): Seat | undefined {
  for (const seat of seatsOf(process)) if (seat.tty === tty) return seat;
  return undefined;
}

/**
 * An editor or a wrapper reads the pane key by key, to pass each on. A terminal window that was opened from the pane
 * leaves it as it was, also in the foreground. Finding out costs a process.
 */
export async function getsKeysFrom({ tty, carriers }: Seat): Promise<boolean> {
  return carriers.length === 0 || takesEachKey(tty);
}

/** Neither the process nor anything that carries it to this terminal is suspended or in the background. */
export function isInFrontOn(tty: string, process: ProcessInfo): boolean {
  return (!process.tty || hasTerminalNow(process)) && seatOn(tty, process) !== undefined;
}

/** What this terminal shows, and has as its title, comes from the process and not from an editor around it. */
export function fillsScreenOf(tty: string, process: ProcessInfo): boolean {
  return seatOn(tty, process)?.carriers.every(({ argv }) => PASSES_OUTPUT_ON.test(programOf(argv))) === true;
}

/** Whether `ancestor` started this process, which is known to be in the pane that has this terminal. */
export function descendsInPane(tty: string, process: ProcessInfo, ancestor: number): boolean {
  if (terminalOf(process) === tty) return descendsOnTerminal(process, ancestor);
  return [...ancestorsOf(process)].some(({ pid }) => pid === ancestor);
}

/** Like `tty`, but a sandbox's own terminal never has a pane's name. */
export function terminalOf(process: ProcessInfo): string {
  return process.tty && hasSandboxTerminal(process) ? `${process.tty} in a sandbox` : process.tty;
}

function seatOutside({ tty, holder, carriers }: Seat): Seat | undefined {
  const ancestors = [...ancestorsOf(holder)];
  const outside = ancestors.slice(tty ? lengthOfRun(ancestors, tty) : 0);
  const hostIndex = outside.findIndex((ancestor) => ancestor.tty);
  const host = outside[hostIndex];
  const carrier = tty ? outside[0] : undefined;
  if (!hasTerminalNow(host) || (carrier && MULTIPLEXER.test(programOf(carrier.argv)))) return undefined;

  // An editor may keep its terminals in a server process, which has none itself.
  const [first = holder, parent] = carrier ? outside : [];
  const readers = parent && programOf(parent.argv) === programOf(first.argv) ? [first, parent] : [first];
  if (!readers.some((reader) => reader === host || usesTerminal(reader.pid, host.tty))) return undefined;

  const hostTty = terminalOf(host);
  const onHostTerminal = outside.slice(hostIndex, hostIndex + lengthOfRun(outside.slice(hostIndex), hostTty));
  if (onHostTerminal.some(isAgent)) return undefined;
  return { tty: hostTty, holder: host, carriers: carrier ? [...carriers, carrier] : carriers };
}

/** How many of the first processes are on this terminal. */
function lengthOfRun(line: ProcessInfo[], tty: string): number {
  const end = line.findIndex((process) => terminalOf(process) !== tty);
  return end === -1 ? line.length : end;
}

/** A script with an agent's name is usually the user's way to start it in a sandbox. */
function isAgent({ argv }: ProcessInfo): boolean {
  return !isShell(argv) && agentWithCommand(programOf(argv)) !== undefined;
}
