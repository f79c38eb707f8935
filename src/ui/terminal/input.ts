import { createInterface, emitKeypressEvents, type Key as NodeKey } from 'node:readline';
import { PassThrough } from 'node:stream';

/** How long a lone Esc may still turn out to be the start of an arrow key. */
const ESCAPE_WAIT_MS = 30;
const MOUSE_REPORT_START = '\x1b[<';
const MOUSE_ACTIONS: Record<string, Mouse['action']> = { 0: 'click', 64: 'wheel-up', 65: 'wheel-down' };
/** Text fields use these keys with Alt. Any other that seems to come with Alt was typed right after Esc. */
const ALT_KEY = /^([bdf]|backspace)$/;

export interface Key {
  /** The character itself, or a name such as `enter`, `up`, `ctrl+u` or `paste`. */
  name: string;
  /** What the key types, if anything. */
  text: string;
  raw: NodeKey;
}

export interface Mouse {
  action: 'click' | 'wheel-up' | 'wheel-down';
  /** Counted from 0. */
  column: number;
  row: number;
}

export type Input = Key | Mouse;

/**
 * Reports keys one by one, with Node's reader. Ink's `useInput` takes keys that arrive together, as they do over SSH, for
 * one pasted text, and so loses an Enter or a Backspace among them. Returns a function that stops the reports.
 */
export function readInput(stream: NodeJS.ReadableStream, report: (input: Input) => void): () => void {
  let pasted: string | undefined;
  let mouseReport: string | undefined;

  function onKeypress(character: string | undefined, raw: NodeKey): void {
    if (raw.name === 'paste-start') {
      pasted = '';
    } else if (raw.name === 'paste-end') {
      report({ name: 'paste', text: pasted ?? '', raw });
      pasted = undefined;
    } else if (pasted !== undefined && raw.sequence !== '\x03') {
      pasted += character ?? '';
    } else if (raw.sequence === MOUSE_REPORT_START) {
      mouseReport = '';
    } else if (mouseReport === undefined) {
      keysOf(character, raw).forEach(report);
    } else if (/^[\d;]$/.test(character ?? '')) {
      mouseReport += character;
    } else {
      // `M` ends the report of a press, and `m` that of a release.
      const [button = '', column, row] = mouseReport.split(';');
      const action = character === 'M' ? MOUSE_ACTIONS[button] : undefined;
      mouseReport = undefined;
      if (action) report({ action, column: Number(column) - 1, row: Number(row) - 1 });
    }
  }

  emitKeypressEvents(stream, createInterface({ input: new PassThrough(), escapeCodeTimeout: ESCAPE_WAIT_MS }));
  stream.on('keypress', onKeypress);
  return () => stream.off('keypress', onKeypress);
}

function keysOf(character: string | undefined, raw: NodeKey): Key[] {
  const { name = '', ctrl, meta, shift, sequence = '' } = raw;
  if (name === 'escape') return [...sequence].map(() => ({ name, text: '', raw }));
  if (/^\x1b(.$|\x1b)/su.test(sequence) && !ALT_KEY.test(name)) {
    const rest = sequence.slice(1);
    return [{ name: 'escape', text: '', raw }, ...keysOf(rest, { ...raw, meta: false, sequence: rest })];
  }
  const text = character && !/\p{Cc}/u.test(character) ? character : '';
  const modifiers = `${ctrl ? 'ctrl+' : ''}${meta ? 'alt+' : ''}${shift ? 'shift+' : ''}`;
  return [{ name: text || (name === 'return' ? 'enter' : modifiers + name), text, raw }];
}
