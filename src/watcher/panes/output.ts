import { screenStyleOf } from '../../agents/index.ts';
import { NoAnswerError } from '../../errors.ts';
import type { ProcessInfo } from '../../system/process-table.ts';
import { pidExists, processes } from '../../system/processes.ts';
import { programOf } from '../../text/command-line.ts';
import { withoutInstructions } from '../../text/instructions.ts';
import { cleanScreen } from '../../title/screen/clean.ts';
import { showsInterface } from '../../title/screen/furniture.ts';
import { dropPauses, rowsBeforeLaunch, rowsSinceLaunch } from '../../title/screen/shell-history.ts';
import { linesSince, snapshotOf, type Snapshot } from '../../title/screen/snapshot.ts';
import type { ScreenStyle } from '../../title/screen/style.ts';
import { fillsScreenOf, isInFrontOn } from '../locate/seats.ts';
import type { Pane } from './pane.ts';

const HISTORY_LINES = 300;

/** What was on a pane's screen at the moments that bound an agent's own output. Undefined where a capture failed. */
interface Marks {
  beforeLaunch?: Promise<Snapshot | undefined>;
  beforeConversation?: Promise<Snapshot | undefined>;
  /** For an agent whose launch we did not see: the first prompt that we did. */
  beforePrompt?: Promise<Snapshot | undefined>;
}

/**
 * Reads a conversation's own output from its pane. That goes to the conversation's account, so text that might be
 * another program's is left out.
 */
export class PaneOutput {
  /** By pid, as a pane may also hold agents that are suspended. */
  readonly #marks = new WeakMap<Pane, Map<number, Marks>>();

  /** The lines down to the command that starts the agent, which may well have printed some of its own by now. */
  snapshotAtLaunch(pane: Pane, agent: string, process?: ProcessInfo): Promise<Snapshot | undefined> {
    const style = withLaunchNames(screenStyleOf(agent), process);
    return snapshot(pane, (lines) => rowsBeforeLaunch(lines, style));
  }

  processBegan(pane: Pane, pid: number, beforeLaunch: Promise<Snapshot | undefined>): void {
    this.#marksByPid(pane).set(pid, { beforeLaunch });
  }

  /** The process has switched conversations. A resumed one's screen holds its own past, so only a new one is marked. */
  conversationBegan(pane: Pane, isNew: boolean): void {
    this.#marksOf(pane).beforeConversation = isNew ? snapshot(pane) : undefined;
  }

  /** The process that runs the hooks has turned out to be another than the one that the shell launched. */
  processReplaced(pane: Pane, launched: number, pid: number): void {
    const byPid = this.#marksByPid(pane);
    byPid.set(pid, byPid.get(launched) ?? {});
  }

  prompted(pane: Pane): void {
    const marks = this.#marksOf(pane);
    if (!marks.beforeLaunch) marks.beforePrompt ??= snapshot(pane);
  }

  /** `screen` is redacted, and without the agent's interface. A pane with no agent is read whole. */
  async read(pane: Pane): Promise<{ screen: string; lastRow: string }> {
    if (pane.agentProcess && !hasOwnOutput(pane)) return { screen: '', lastRow: '' };
    const style = screenStyleOf(pane.naming.current?.agent);
    const lines = await capture(pane);
    const own = pane.agentProcess ? await this.#ownLines(pane, lines, style) : lines;
    return { screen: cleanScreen(own.join('\n'), style), lastRow: own.at(-1) ?? '' };
  }

  async #ownLines(pane: Pane, lines: string[], style: ScreenStyle): Promise<string[]> {
    const marks = this.#marksOf(pane);
    const [info, isCurrent] = await Promise.all([pane.server.multiplexer.pane(pane.info.id), processes.refresh()]);
    if (!isCurrent) throw new NoAnswerError('`ps` does not answer');
    const agent = pane.agentProcess && processes.inspect(pane.agentProcess.pid);
    if (!info || !agent || !isInFrontOn(info.tty, agent)) return [];

    const [beforeConversation, beforeLaunch, beforePrompt] = await Promise.all([
      marks.beforeConversation,
      marks.beforeLaunch,
      marks.beforePrompt,
    ]);
    const recent = beforeConversation ? linesSince(beforeConversation, lines) : lines;
    if (info.hasOwnScreen) return recent;
    // Where the multiplexer cannot tell, an interface with no history above it is the sign of a full-screen program.
    const seemsFullScreen = info.rows !== undefined && lines.length <= info.rows && showsInterface(lines, style);
    if (beforeConversation || seemsFullScreen) return dropPauses(recent);
    if (beforeLaunch) return dropPauses(linesSince(beforeLaunch, lines));
    return dropPauses(
      rowsSinceLaunch(lines, withLaunchNames(style, agent)) ?? (beforePrompt ? linesSince(beforePrompt, lines) : []),
    );
  }

  #marksOf(pane: Pane): Marks {
    const pid = pane.agentProcess?.pid ?? 0;
    const byPid = this.#marksByPid(pane);
    const marks = byPid.get(pid) ?? {};
    byPid.set(pid, marks);
    return marks;
  }

  #marksByPid(pane: Pane): Map<number, Marks> {
    const byPid = new Map([...(this.#marks.get(pane) ?? [])].filter(([pid]) => pidExists(pid)));
    this.#marks.set(pane, byPid);
    return byPid;
  }
}

/** Whether the pane shows what a local agent prints. An editor's screen or another machine's may hold anything. */
export function hasOwnOutput({ agentProcess, info }: Pane): boolean {
  const agent = agentProcess && !agentProcess.far ? processes.inspect(agentProcess.pid) : undefined;
  return agent !== undefined && fillsScreenOf(info.tty, agent);
}

/** Empty where the pane's title is that of an editor around the agent. */
export function terminalTitleOf(pane: Pane): string {
  return hasOwnOutput(pane) ? pane.info.terminalTitle : '';
}

/** An agent may have been started through a profile, a link of another name, or a script that leads its job. */
function withLaunchNames(style: ScreenStyle, process: ProcessInfo | undefined): ScreenStyle {
  const job = process ? [process, processes.inspect(process.group)] : [];
  const names = job.flatMap((each) => (each && programOf(each.argv)) || []);
  return { ...style, commands: [...style.commands, 'alera-titles', ...names] };
}

async function snapshot(pane: Pane, pick = (lines: string[]): string[] => lines): Promise<Snapshot | undefined> {
  // The capture waits its turn, so that it does not delay a draft that is on its way.
  await pane.server.shown();
  return capture(pane).then(
    (lines) => snapshotOf(pick(lines)),
    () => undefined,
  );
}

async function capture({ server, info }: Pane): Promise<string[]> {
  const screen = await server.multiplexer.capture(info.id, HISTORY_LINES);
  return withoutInstructions(screen).trimEnd().split('\n');
}
