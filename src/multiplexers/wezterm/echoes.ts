import { setTimeout as sleep } from 'node:timers/promises';
import type { Claim } from './claims.ts';

const SPACING_MS = 300;
const SETTLE_MS = 2000;

interface RecentWrites {
  lastAt: number;
  /** Every title of ours that may still be on its way back. */
  claim: Claim;
  timer: NodeJS.Timeout;
}

/**
 * A GUI attached to a mux server sends each new tab title back to it. An echo that arrives after our next write
 * brings the older title back, which would then pass for the user's. So writes to a tab are spaced out, and a tab
 * written twice in a row gets one more look.
 */
export class Echoes {
  readonly #recent = new Map<number, RecentWrites>();
  readonly #lookAgain: () => Promise<void>;

  constructor(lookAgain: () => Promise<void>) {
    this.#lookAgain = lookAgain;
  }

  /** Resolves to true if it had to wait, which makes what was read before stale. */
  async waitFor(tabId: number): Promise<boolean> {
    const remaining = (this.#recent.get(tabId)?.lastAt ?? -Infinity) + SPACING_MS - performance.now();
    if (remaining > 0) await sleep(remaining);
    return remaining > 0;
  }

  wrote(tabId: number, title: string, userTitle: string | undefined): void {
    const earlier = this.#recent.get(tabId);
    clearTimeout(earlier?.timer);
    const titles = [...new Set(earlier?.claim.titles).add(title)].filter((one) => one !== '' && one !== userTitle);
    const timer = setTimeout(async () => {
      if (earlier) await this.#lookAgain().catch(() => {});
      if (this.#recent.get(tabId)?.timer === timer) this.#recent.delete(tabId);
    }, SETTLE_MS).unref();
    this.#recent.set(tabId, { lastAt: performance.now(), claim: { titles: titles.slice(-16), userTitle }, timer });
  }

  /** Our claim to a tab, if its title is one that we wrote a moment ago. */
  claimFor(tabId: number, title: string): Claim | undefined {
    const claim = this.#recent.get(tabId)?.claim;
    return claim?.titles.includes(title) ? { ...claim, titles: [title] } : undefined;
  }
}
