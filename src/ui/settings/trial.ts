import { causeOf, UserError } from '../../errors.ts';
import type { Tab } from '../../protocol/types.ts';
import type { Span } from '../parts/line.tsx';
import { paragraph, type Size } from '../parts/page.tsx';
import type { App } from '../screen.ts';
import { spinner, SPINNER_MS, theme } from '../theme.ts';

const SAMPLE = 'The login page redirects in a loop once the session cookie expires. Find out why and fix it.';

/** "Try it": a sample titled with the settings as they are, and applied nowhere. */
export class Trial {
  running = false;
  readonly #app: App;
  readonly #tab: Tab | undefined;
  #outcome: Span | undefined;

  /** Provider `auto` asks the agent of `tab`. */
  constructor(app: App, tab: Tab | undefined) {
    this.#app = app;
    this.#tab = tab;
  }

  async run(): Promise<void> {
    const { client, tabs } = this.#app.feed;
    const tabId = tabs.get(this.#tab?.tabId ?? '')?.tabId;
    this.running = true;
    try {
      if (!client) throw new UserError('the watcher is not connected');
      const { title, provider, milliseconds } = await client.request('aiText.agentTitle.try', {
        text: SAMPLE,
        tabId,
        pid: process.pid,
      });
      const time = milliseconds < 1000 ? `${milliseconds} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
      this.#outcome = [`✓ “${title}” from ${provider} in ${time}`, theme.good];
    } catch (error) {
      this.#outcome = [`✗ ${causeOf(error)}`, theme.error];
    }
    this.running = false;
    this.#app.redraw();
  }

  /** A trial's result is dropped when the settings change, as it no longer describes them. */
  forget(): void {
    this.#outcome = undefined;
  }

  lines(size: Size): Span[][] {
    if (this.running) this.#app.redrawIn(SPINNER_MS);
    const outcome: Span | undefined = this.running ? [`${spinner(Date.now())} Asking…`, theme.accent] : this.#outcome;
    if (!outcome) return [];
    return [[], [[`Sample: ${SAMPLE}`, theme.faint]], ...paragraph(outcome[0], outcome[1], size)];
  }
}
