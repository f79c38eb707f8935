import { useState } from 'react';
import { causeOf } from '../../errors.ts';
import { useFeed, useSize } from '../context.ts';
import { clientOf } from '../feed.ts';
import { useNow } from '../hooks/use-now.ts';
import type { Span } from '../parts/line.tsx';
import { paragraph } from '../parts/notes.ts';
import { spinner, SPINNER_MS, theme } from '../theme.ts';

const SAMPLE = 'The login page redirects in a loop once the session cookie expires. Find out why and fix it.';

interface Trial {
  isRunning: boolean;
  lines: Span[][];
  run(): Promise<void>;
  /** Drops the result, for when the settings change and it no longer describes them. */
  forget(): void;
}

/** "Try it": a sample titled with the settings as they are, and applied nowhere. Provider `auto` asks the tab's agent. */
export function useTrial(wantedId: string | undefined): Trial {
  const feed = useFeed();
  const size = useSize();
  const [isRunning, setRunning] = useState(false);
  const [outcome, setOutcome] = useState<Span>();
  const now = useNow(isRunning ? SPINNER_MS : undefined);

  async function run(): Promise<void> {
    const tabId = feed.tabs.find((tab) => tab.tabId === wantedId)?.tabId;
    setRunning(true);
    try {
      const params = { text: SAMPLE, tabId, pid: process.pid };
      const { title, provider, milliseconds } = await clientOf(feed).request('aiText.agentTitle.try', params);
      const time = milliseconds < 1000 ? `${milliseconds} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
      setOutcome([`✓ “${title}” from ${provider} in ${time}`, theme.good]);
    } catch (error) {
      setOutcome([`✗ ${causeOf(error)}`, theme.error]);
    }
    setRunning(false);
  }

  const shown: Span | undefined = isRunning ? [`${spinner(now)} Asking…`, theme.accent] : outcome;
  const lines: Span[][] = shown
    ? [[], [[`Sample: ${SAMPLE}`, theme.faint]], ...paragraph(shown[0], shown[1], size)]
    : [];
  return { isRunning, lines, run, forget: () => setOutcome(undefined) };
}
