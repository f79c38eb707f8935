import { createInterface, emitKeypressEvents, type Key as NodeKey } from 'node:readline';
import { PassThrough } from 'node:stream';

/** How long a lone Esc may still turn out to be the start of an arrow key. */
const ESCAPE_WAIT_MS = 30;

export interface Key {
  /** The character itself, or a name such as `enter`, `up`, `ctrl+u` or `paste`. */
  name: string;
  /** What the key types, if anything. */
  text: string;
  raw: NodeKey;
}

/** Reports keys one by one. Ink's `useInput` would join keys that arrive together, as they do over SSH. */
export function onKeys(input: NodeJS.ReadableStream, handle: (key: Key) => void): void {
  let pasted: string | undefined;
  emitKeypressEvents(input, createInterface({ input: new PassThrough(), escapeCodeTimeout: ESCAPE_WAIT_MS }));
  input.on('keypress', (character: string | undefined, raw: NodeKey) => {
    if (raw.name === 'paste-start') {
      pasted = '';
    } else if (raw.name === 'paste-end') {
      handle({ name: 'paste', text: pasted ?? '', raw });
      pasted = undefined;
    } else if (pasted !== undefined && raw.sequence !== '\x03') {
      pasted += character ?? '';
    } else {
      const text = character && !/\p{Cc}/u.test(character) ? character : '';
      handle({ name: text || nameOf(raw), text, raw });
    }
  });
}

function nameOf({ name = '', ctrl, meta, shift }: NodeKey): string {
  if (name === 'escape') return name;
  if (name === 'return') return 'enter';
  return `${ctrl ? 'ctrl+' : ''}${meta ? 'alt+' : ''}${shift ? 'shift+' : ''}${name}`;
}
