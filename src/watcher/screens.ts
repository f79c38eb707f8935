import { statSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { agentNamed } from '../agents/index.ts';
import { withoutInstructions } from '../agents/instructions.ts';
import { awaitsScreen } from '../conversation/pane.ts';
import { cleanScreen } from '../title/screen.ts';
import { dropAnyShellHistory, dropShellHistory, shellCommand } from '../title/shell-history.ts';
import type { Log } from './log.ts';
import { OutputWatch } from './output-watch.ts';
import type { TrackedTab } from './tab.ts';
import type { Tabs } from './tabs.ts';

const HISTORY_LINES = 300;
const EAGER_POLLS = 30;
const EAGER_POLL_MS = 300;
const LAZY_POLL_MS = 1000;
/** Linux updates a terminal's modification time only every eight seconds. */
const RECENT_OUTPUT_MS = 12_000;

/** Pane output as context: without what was there before the conversation, and only once there is enough of it. */
export class Screens {
  readonly #tabs: Tabs;
  readonly #log: Log;
  /** Hashes of the lines from before the conversation, so that no pane text stays in memory. */
  readonly #earlierLines = new WeakMap<TrackedTab, Promise<Int32Array>>();
  readonly #awaited = new WeakSet<TrackedTab>();
  readonly #hasWorked = new WeakSet<TrackedTab>();

  constructor(tabs: Tabs, log: Log) {
    this.#tabs = tabs;
    this.#log = log;
    tabs.on('changed', (tab) => {
      if (!awaitsScreen(tab.rules) || this.#awaited.has(tab)) return;
      this.#awaited.add(tab);
      void this.#awaitOutput(tab)
        .catch(this.#log.failed('read a pane'))
        .finally(() => this.#awaited.delete(tab));
    });
  }

  /** A resumed conversation's screen already holds its own past, so only a new one's is marked as earlier. */
  conversationBegan(tab: TrackedTab, isNew: boolean, earlier?: Promise<Int32Array>): void {
    this.#earlierLines.delete(tab);
    this.#hasWorked.delete(tab);
    if (isNew) this.#earlierLines.set(tab, earlier ?? this.#snapshot(tab, (lines) => lines));
  }

  turnEnded(tab: TrackedTab): void {
    this.#hasWorked.add(tab);
  }

  /** The lines down to the command that starts the agent, which may well have printed some of its own by now. */
  beforeLaunch(tab: TrackedTab, agent: string): Promise<Int32Array> {
    return this.#snapshot(tab, (lines) => linesBeforeLaunch(lines, [...commandsOf(agent), 'alera-titles']));
  }

  #snapshot(tab: TrackedTab, pick: (lines: string[]) => string[]): Promise<Int32Array> {
    // After the draft is out, which may have come with the start.
    const captured = tab.server.shown().then(() => this.#capture(tab));
    return captured.then((lines) => Int32Array.from(pick(lines), hashOf)).catch(() => new Int32Array());
  }

  /** Redacted, and without the agent's furniture. */
  async read(tab: TrackedTab): Promise<string> {
    return this.#clean(tab, await this.#capture(tab));
  }

  async #clean(tab: TrackedTab, lines: string[]): Promise<string> {
    const commands = commandsOf(tab.rules.current?.agent);
    const snapshot = await this.#earlierLines.get(tab);
    if (!snapshot && commands.length > 0) {
      const pane = await tab.server.multiplexer.pane(tab.pane.id);
      return cleanScreen((pane?.hasOwnScreen ? lines : dropAnyShellHistory(lines, commands)).join('\n'), { commands });
    }
    const earlier = new Set(snapshot);
    // The first line may have been cut by the capture, so it cannot end the earlier part.
    const firstNew = lines.findIndex((line, index) => index > 0 && !earlier.has(hashOf(line)));
    const skipped = firstNew === 1 && !earlier.has(hashOf(lines[0] ?? '')) ? 0 : firstNew;
    return skipped < 0 ? '' : cleanScreen(lines.slice(skipped).join('\n'), { commands });
  }

  async #capture({ server, pane }: TrackedTab): Promise<string[]> {
    const screen = await server.multiplexer.capture(pane.id, HISTORY_LINES);
    return withoutInstructions(screen).trimEnd().split('\n');
  }

  async #awaitOutput(tab: TrackedTab): Promise<void> {
    while (awaitsScreen(tab.rules)) {
      const id = tab.rules.current?.id;
      const stillAwaited = (): boolean => awaitsScreen(tab.rules) && tab.rules.current?.id === id;
      const watch = new OutputWatch();
      for (let polls = 0; stillAwaited(); polls++) {
        const eager = polls < EAGER_POLLS;
        await delay(eager ? EAGER_POLL_MS : LAZY_POLL_MS);
        if (!stillAwaited() || !(eager || printedRecently(tab))) continue;
        const lines = await this.#capture(tab);
        const look = { screen: await this.#clean(tab, lines), lastRow: lines.at(-1) ?? '' };
        const ready = watch.isReady({ ...look, hasWorked: this.#hasWorked.has(tab) });
        if (ready && stillAwaited()) this.#tabs.dispatch(tab, { type: 'screen-ready' });
      }
    }
  }
}

/** All of them, where the agent's own cannot be told. */
function linesBeforeLaunch(lines: string[], commands: readonly string[]): string[] {
  const below = dropShellHistory(lines, commands);
  const above = lines.slice(0, lines.length - below.length);
  // A prompt below shows that the command is an earlier run's, and that an alias started this one.
  const isEarlierRun = below.some((line) => shellCommand(line) !== undefined);
  const laterCommands = above.at(-1)?.split(/&&|;/).slice(1) ?? [];
  const followsOthers = laterCommands.some((part) => commands.some((command) => part.includes(command)));
  return above.length === 0 || isEarlierRun || followsOthers ? lines : above;
}

function commandsOf(agent: string | undefined): readonly string[] {
  return agent ? (agentNamed(agent)?.commands ?? [agent]) : [];
}

function printedRecently({ pane }: TrackedTab): boolean {
  return Date.now() - (statSync(pane.tty, { throwIfNoEntry: false })?.mtimeMs ?? 0) < RECENT_OUTPUT_MS;
}

function hashOf(line: string): number {
  let hash = 0;
  for (const character of line.trimEnd()) hash = (Math.imul(hash, 31) + (character.codePointAt(0) ?? 0)) | 0;
  return hash;
}
