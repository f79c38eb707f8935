import type { Names, Naming } from '../../conversation/types.ts';
import { UserError } from '../../errors.ts';
import type { Pane } from './pane.ts';
import type { Panes } from './panes.ts';

const MOST_STEPS = 20;

interface Step {
  conversation: string;
  names: Names;
  windowName: Promise<string | undefined> | undefined;
}

/** The names that the user's own changes have replaced. They are kept in memory, for as long as the pane is. */
export class Undo {
  readonly #panes: Panes;
  readonly #steps = new WeakMap<Pane, Step[]>();

  constructor(panes: Panes) {
    this.#panes = panes;
  }

  /** Runs `change` and notes how to take it back, unless it fails. `windowName` is the manual name that it may drop. */
  async record(
    pane: Pane,
    action: 'generate' | 'rename' | 'reset',
    change: () => Promise<unknown>,
    windowName?: Promise<string | undefined>,
  ): Promise<void> {
    const { manual, agentName, current, title } = pane.naming;
    // A draft that has been replaced is not kept.
    const replacesTitle = (action === 'generate' || !current) && title?.source !== 'draft';
    const step: Step = {
      conversation: conversationOf(pane.naming),
      names: { manual, agentName, name: current?.name ?? null, ...(replacesTitle && { title }) },
      windowName: windowName?.catch(() => undefined),
    };
    const steps = [...(this.#steps.get(pane) ?? []), step].slice(-MOST_STEPS);
    this.#steps.set(pane, steps);
    await change().catch((error: unknown) => {
      this.#steps.set(pane, this.#steps.get(pane)?.filter((other) => other !== step) ?? []);
      throw error;
    });
  }

  async undo(pane: Pane): Promise<void> {
    const step = this.#steps.get(pane)?.pop();
    if (step?.conversation !== conversationOf(pane.naming)) throw new UserError('there is nothing to undo');
    this.#panes.dispatch(pane, { type: 'undo', names: step.names });
    await pane.server.shown();
    const windowName = await step.windowName;
    // A name that the window has been given since is newer than the one to bring back.
    if (windowName && !(await manualWindowName(pane)))
      await pane.server.multiplexer.renameWindow(pane.info.id, windowName);
  }
}

function manualWindowName({ server, info }: Pane): Promise<string | undefined> {
  return server.multiplexer.manualWindowName(info.id).catch(() => undefined);
}

/** Changes with the conversation, and with a rename inside the agent. No undo reaches back past either. */
function conversationOf({ current }: Naming): string {
  return `${current?.id} ${current?.seenName}`;
}
