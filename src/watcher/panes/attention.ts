import { EventEmitter } from 'node:events';
import { NoAnswerError } from '../../errors.ts';
import { retrying } from '../../system/retry.ts';
import type { Log } from '../log.ts';
import type { ServerLink } from '../servers/link.ts';
import type { Pane } from './pane.ts';
import type { Panes } from './panes.ts';

/** Marks the agents whose turn ended out of sight as unseen, until a client shows their pane. */
export class Attention extends EventEmitter<{ missed: [Pane] }> {
  readonly #panes: Panes;
  readonly #log: Log;

  constructor(panes: Panes, log: Log) {
    super();
    this.#panes = panes;
    this.#log = log;
  }

  /** Emits `missed` if no client shows the pane. */
  async needsUser(pane: Pane): Promise<void> {
    const { state, since } = pane.doing;
    const shown = await this.#shownPanes(pane.server);
    const hasMovedOn = pane.doing.state !== state || pane.doing.since !== since;
    if (!shown || hasMovedOn || !pane.naming.current || shown.includes(pane.info.id)) return;
    if (state === 'idle') this.#panes.setDoing(pane, { ...pane.doing, unseen: true });
    this.emit('missed', pane);
  }

  async noteLooks(server: ServerLink): Promise<void> {
    const unseen = this.#panes.all().filter((pane) => pane.server === server && pane.doing.unseen);
    const shown = unseen.length > 0 ? await this.#shownPanes(server) : [];
    for (const pane of unseen) {
      if (shown?.includes(pane.info.id)) this.#panes.setDoing(pane, { ...pane.doing, unseen: undefined });
    }
  }

  /** Undefined where the multiplexer cannot tell. */
  async #shownPanes({ multiplexer }: ServerLink): Promise<string[] | void> {
    return retrying(
      async () => multiplexer.shownPanes?.(),
      (error) => error instanceof NoAnswerError,
    ).catch((error) => (multiplexer.isRunning() ? this.#log.failed('see which panes are in view')(error) : undefined));
  }
}
