import { setTimeout as delay } from 'node:timers/promises';
import { screenStyleOf } from '../../agents/index.ts';
import { awaitsScreen } from '../../conversation/naming.ts';
import { mayHavePrintedSince } from '../../system/terminal.ts';
import { OutputWatch } from '../../title/screen/readiness.ts';
import type { Log } from '../log.ts';
import type { PaneOutput } from './output.ts';
import type { Pane } from './pane.ts';
import type { Panes } from './panes.ts';

const EAGER_POLLS = 30;
const EAGER_POLL_MS = 300;
const LAZY_POLL_MS = 1000;
const LOOKS_AFTER_A_GAP = 6;

/** For agents that report no prompt: looks at their panes until there is more to title than a start-up banner. */
export class FirstOutput {
  readonly #panes: Panes;
  readonly #output: PaneOutput;
  readonly #log: Log;
  readonly #awaited = new WeakSet<Pane>();

  constructor(panes: Panes, output: PaneOutput, log: Log) {
    this.#panes = panes;
    this.#output = output;
    this.#log = log;
  }

  follow(pane: Pane): void {
    if (!awaitsScreen(pane.naming) || this.#awaited.has(pane)) return;
    this.#awaited.add(pane);
    void this.#await(pane).finally(() => {
      this.#awaited.delete(pane);
      this.follow(pane);
    });
  }

  /** Ends with the conversation. */
  async #await(pane: Pane): Promise<void> {
    const { id, agent } = pane.naming.current ?? {};
    const isAwaited = (): boolean => awaitsScreen(pane.naming) && pane.naming.current?.id === id;
    const watch = new OutputWatch(screenStyleOf(agent));
    let lastLookAt = Date.now();
    for (let polls = 0; isAwaited(); polls++) {
      const isEager = polls < EAGER_POLLS;
      await delay(isEager ? EAGER_POLL_MS : LAZY_POLL_MS);
      if (!isAwaited() || !(isEager || mayHavePrintedSince(pane.info.tty, lastLookAt))) continue;
      const look = await this.#output.read(pane).catch(this.#log.failed('read a pane'));
      if (!look) continue;
      // After a stall the screen needs several more looks, although nothing has been printed for a while.
      if (Date.now() - lastLookAt > 2 * LAZY_POLL_MS) polls = Math.min(polls, EAGER_POLLS - LOOKS_AFTER_A_GAP);
      lastLookAt = Date.now();
      const isReady = watch.isReady({ ...look, hasWorked: pane.live.hasWorked === true });
      if (isReady && isAwaited()) this.#panes.dispatch(pane, { type: 'screen-ready' });
    }
  }
}
