import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { plain } from '../../text/plain.ts';
import type { Key } from './keys.ts';

const LONGEST_LINE = 16_384;
/** The keys that readline may see. Others would close it, suspend the process or submit the line. */
const EDITING_KEY = /^((ctrl\+|alt\+)?(left|right|backspace|delete)|home|end|ctrl\+[abefhkuwy]|alt\+[bdf])$/;

/** One line of input with a shell's editing keys. Node's readline does the editing, and we draw the result. */
export class LineEditor {
  readonly #readline = createInterface({ input: new PassThrough(), terminal: true });

  constructor(initial = '') {
    this.#readline.write(initial);
  }

  get text(): string {
    return this.#readline.line;
  }

  get cursor(): number {
    return this.#readline.cursor;
  }

  clear(): void {
    for (const name of ['u', 'k']) this.#readline.write(null, { ctrl: true, name });
  }

  press({ name, text, raw }: Key): void {
    if (text) this.#readline.write(plain(text.replace(/[\r\n]+$/, '')).slice(0, LONGEST_LINE));
    else if (EDITING_KEY.test(name)) this.#readline.write(null, raw);
  }
}
