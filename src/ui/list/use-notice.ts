import { useEffect, useState } from 'react';
import { causeOf } from '../../errors.ts';
import type { WatcherClient } from '../../protocol/client.ts';
import { useFeed } from '../context.ts';
import { clientOf } from '../feed.ts';
import { useKeys } from '../hooks/use-input.tsx';

const NOTICE_MS = 10_000;

export interface Notice {
  text: string;
  failed?: boolean;
}

export interface Notices {
  notice: Notice | undefined;
  tell(notice: Notice): void;
  /** Resolves with whether the work succeeded. A failure is shown as "Cannot VERB: cause". */
  attempt(verb: string, work: (client: WatcherClient) => Promise<unknown>): Promise<boolean>;
}

/** A message that shows until the next key, or for a few seconds: a sidebar may see no key for hours. */
export function useNotice(): Notices {
  const feed = useFeed();
  const [notice, tell] = useState<Notice>();
  // The key may also have brought a new notice, which stays.
  useKeys(() => tell((latest) => (latest === notice ? undefined : latest)));
  useEffect(() => {
    const timer = notice && setTimeout(() => tell(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  async function attempt(verb: string, work: (client: WatcherClient) => Promise<unknown>): Promise<boolean> {
    try {
      await work(clientOf(feed));
      return true;
    } catch (error) {
      tell({ text: `Cannot ${verb}: ${causeOf(error)}`, failed: true });
      return false;
    }
  }
  return { notice, tell, attempt };
}
