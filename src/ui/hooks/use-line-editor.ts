import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { useState } from 'react';
import { plain } from '../../text/plain.ts';
import type { Key } from '../terminal/input.ts';

const LONGEST_LINE = 16_384;
/** The keys that readline may see. Others would close it, suspend the process or submit the line. */
const EDITING_KEY = /^((ctrl\+|alt\+)?(left|right|backspace|delete)|home|end|ctrl\+[abefhkuwy]|alt\+[bdf])$/;

export interface LineEditor {
  text: string;
  cursor: number;
  set(text: string): void;
  press(key: Key): void;
}

/** One line of input with a shell's editing keys. Node's readline does the editing, and `inputLine` draws the result. */
export function useLineEditor(): LineEditor {
  const [readline] = useState(() => createInterface({ input: new PassThrough(), terminal: true }));
  const [line, setLine] = useState({ text: '', cursor: 0 });
  const publish = (): void => setLine({ text: readline.line, cursor: readline.cursor });
  return {
    ...line,
    set(text) {
      for (const name of ['u', 'k']) readline.write(null, { ctrl: true, name });
      readline.write(plain(text));
      publish();
    },
    press({ name, text, raw }) {
      if (text) readline.write(plain(text.replace(/[\r\n]+$/, '')).slice(0, LONGEST_LINE));
      else if (EDITING_KEY.test(name)) readline.write(null, raw);
      publish();
    },
  };
}
