import { Writable } from 'node:stream';
import { styledWidth } from '../../text/width.ts';

const CSI = '\x1b[';
/** The alternate screen, no cursor, no wrapping at the right edge, and marked pastes. */
const ENTER = `${CSI}?1049h${CSI}?25l${CSI}?7l${CSI}?2004h`;
const LEAVE = `${CSI}?2004l${CSI}?7h${CSI}?25h${CSI}?1049l`;
/** Emoji, on whose width terminals disagree. */
const EMOJI = /(?:[\u{1f000}-\u{1faff}\u{e0020}-\u{e007f}]|\u200d[^\x1b]|\ufe0f|\u20e3)+/gu;

/**
 * The stream that Ink writes whole frames to; only the lines that differ reach the terminal.
 * Left to itself, Ink clears the screen before each frame that fills it.
 */
export class Terminal extends Writable {
  readonly #output: NodeJS.WriteStream;
  #lines: string[] = [];

  constructor(output: NodeJS.WriteStream) {
    super({ decodeStrings: false });
    this.#output = output;
    output.on('resize', () => {
      this.#lines = [];
      this.emit('resized');
    });
  }

  get columns(): number {
    return this.#output.columns || 80;
  }

  get rows(): number {
    return this.#output.rows || 24;
  }

  /** Takes the screen until the process ends, however that happens. */
  open(): void {
    this.#output.write(ENTER);
    process.once('exit', () => this.#output.write(LEAVE));
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.once(signal, () => process.exit());
  }

  override _write(frame: string, _encoding: string, done: () => void): void {
    const given = frame.split('\n');
    const lines = Array.from({ length: this.rows }, (_, row) => given[row] ?? '');
    const changes = lines
      .map((line, row) => (line === this.#lines[row] ? '' : `${CSI}${row + 1}H${CSI}2K${realigned(line)}`))
      .join('');
    this.#lines = lines;
    if (changes) this.#output.write(`${CSI}?2026h${changes}${CSI}?2026l`);
    done();
  }
}

/** Moves the cursor to the right column after each emoji, however wide the terminal has drawn that emoji. */
function realigned(line: string): string {
  return line.replace(
    EMOJI,
    (emoji, at: number) => `${emoji}${CSI}${styledWidth(line.slice(0, at + emoji.length)) + 1}G`,
  );
}
