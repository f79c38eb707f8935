import { useState } from 'react';
import { causeOf } from '../../errors.ts';
import { readSettings } from '../../settings/read.ts';
import { defaults, type Settings } from '../../settings/schema.ts';
import { writeSettings } from '../../settings/write.ts';
import { useFeed, useOptions } from '../context.ts';
import { useKeys } from '../hooks/use-input.tsx';

export type Change = [key: string, value: unknown];

interface Stored {
  settings: Settings;
  /** Why the file cannot be read. */
  fileError?: string;
}

/** The settings file. It is read again at each key and when the watcher reports a change, as others may write it too. */
export function useSettings(): Stored & { write(changes: Change[]): void } {
  const { feed } = useOptions();
  const { hello } = useFeed();
  const [stored, setStored] = useState(read);
  const [readAt, setReadAt] = useState(hello);
  if (hello !== readAt) {
    setReadAt(hello);
    setStored(read());
  }
  useKeys(() => setStored(read()));
  return {
    ...stored,
    write(changes) {
      writeSettings(changes);
      setStored(read());
      void feed.greet();
    },
  };
}

function read(): Stored {
  try {
    return { settings: readSettings() };
  } catch (error) {
    return { settings: defaults, fileError: causeOf(error) };
  }
}
