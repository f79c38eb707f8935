import { setTimeout as delay } from 'node:timers/promises';
import { screenStyleOf } from '../../agents/index.ts';
import { awaitsScreen } from '../../conversation/naming.ts';
import { mayHavePrintedSince } from '../../system/terminal.ts';
import { withoutInstructions } from '../../text/instructions.ts';
import { cleanScreen } from '../../title/screen/clean.ts';
import { OutputWatch } from '../../title/screen/readiness.ts';
import { dropAnyShellHistory, linesBeforeLaunch } from '../../title/screen/shell-history.ts';
import type { Log } from '../log.ts';
import type { Pane } from './pane.ts';
import type { Panes } from './panes.ts';

const HISTORY_LINES = 300;
const EAGER_POLLS = 30;
const EAGER_POLL_MS = 300;
const LAZY_POLL_MS = 1000;

/** Pane output as context: without what was there before the conversation, and only once there is enough of it. */
export class PaneOutput {
  readonly #panes: Panes;
  readonly #log: Log;
  /** Hashes of the lines from before the conversation, so that no pane text stays in memory. */
  readonly #earlierLines = new WeakMap<Pane, Promise<Int32Array>>();
  readonly #awaited = new WeakSet<Pane>();
  readonly #hasWorked = new WeakSet<Pane>();

  constructor(panes: Panes, log: Log) {
    this.#panes = panes;
    this.#log = log;
  }

  /** Begins to look at a pane whose title has to come from its screen, until there is enough to title. */
  follow(pane: Pane): void {
    if (!awaitsScreen(pane.naming) || this.#awaited.has(pane)) return;
    this.#awaited.add(pane);
    void this.#awaitOutput(pane)
      .catch(this.#log.failed('read a pane'))
      .finally(() => this.#awaited.delete(pane));
  }

  /** A resumed conversation's screen already holds its own past, so only a new one's is marked as earlier. */
  conversationBegan(pane: Pane, isNew: boolean, earlier?: Promise<Int32Array>): void {
    this.#earlierLines.delete(pane);
    this.#hasWorked.delete(pane);
    if (isNew) this.#earlierLines.set(pane, earlier ?? this.#snapshot(pane, (lines) => lines));
  }

  turnEnded(pane: Pane): void {
    this.#hasWorked.add(pane);
  }

  /** The lines down to the command that starts the agent, which may well have printed some of its own by now. */
  beforeLaunch(pane: Pane, agent: string): Promise<Int32Array> {
    const style = screenStyleOf(agent);
    const withProfiles = { ...style, commands: [...style.commands, 'alera-titles'] };
    return this.#snapshot(pane, (lines) => linesBeforeLaunch(lines, withProfiles));
  }

  #snapshot(pane: Pane, pick: (lines: string[]) => string[]): Promise<Int32Array> {
    // The capture waits its turn, so that it does not delay a draft that is on its way.
    const captured = pane.server.shown().then(() => this.#capture(pane));
    return captured.then((lines) => Int32Array.from(pick(lines), hashOf)).catch(() => new Int32Array());
  }

  /** Redacted, and without the agent's furniture. */
  async read(pane: Pane): Promise<string> {
    return this.#clean(pane, await this.#capture(pane));
  }

  async #clean(pane: Pane, lines: string[]): Promise<string> {
    const style = screenStyleOf(pane.naming.current?.agent);
    const snapshot = await this.#earlierLines.get(pane);
    if (!snapshot && style.commands.length > 0) {
      const info = await pane.server.multiplexer.pane(pane.info.id);
      return cleanScreen((info?.hasOwnScreen ? lines : dropAnyShellHistory(lines, style)).join('\n'), style);
    }
    const earlier = new Set(snapshot);
    // The first line may have been cut by the capture, so it cannot end the earlier part.
    const firstNew = lines.findIndex((line, index) => index > 0 && !earlier.has(hashOf(line)));
    const skipped = firstNew === 1 && !earlier.has(hashOf(lines[0] ?? '')) ? 0 : firstNew;
    return skipped < 0 ? '' : cleanScreen(lines.slice(skipped).join('\n'), style);
  }

  async #capture({ server, info }: Pane): Promise<string[]> {
    const screen = await server.multiplexer.capture(info.id, HISTORY_LINES);
    return withoutInstructions(screen).trimEnd().split('\n');
  }

  async #awaitOutput(pane: Pane): Promise<void> {
    while (awaitsScreen(pane.naming)) {
      const id = pane.naming.current?.id;
      const stillAwaited = (): boolean => awaitsScreen(pane.naming) && pane.naming.current?.id === id;
      const watch = new OutputWatch(screenStyleOf(pane.naming.current?.agent));
      for (let polls = 0; stillAwaited(); polls++) {
        const eager = polls < EAGER_POLLS;
        await delay(eager ? EAGER_POLL_MS : LAZY_POLL_MS);
        if (!stillAwaited() || !(eager || mayHavePrintedSince(pane.info.tty, Date.now()))) continue;
        const lines = await this.#capture(pane);
        const look = { screen: await this.#clean(pane, lines), lastRow: lines.at(-1) ?? '' };
        const ready = watch.isReady({ ...look, hasWorked: this.#hasWorked.has(pane) });
        if (ready && stillAwaited()) this.#panes.dispatch(pane, { type: 'screen-ready' });
      }
    }
  }
}

function hashOf(line: string): number {
  let hash = 0;
  for (const character of line.trimEnd()) hash = (Math.imul(hash, 31) + (character.codePointAt(0) ?? 0)) | 0;
  return hash;
}
