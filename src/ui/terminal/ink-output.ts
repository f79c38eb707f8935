import { spaces } from '../text.ts';
import { widthOf } from '../width.ts';

interface Piece {
  start: number;
  end: number;
  text: string;
}

/**
 * The build puts this in the place of Ink's `Output`, which styles a grid cell by cell and so takes most of a frame's
 * time. Our boxes neither clip nor overlap, so their lines can simply be joined.
 */
export default class Output {
  readonly #rows: Piece[][];

  constructor({ height }: { height: number }) {
    this.#rows = Array.from({ length: height }, () => []);
  }

  write(
    x: number,
    y: number,
    block: string,
    { transformers }: { transformers: ((line: string, index: number) => string)[] },
  ): void {
    for (const [index, line] of block.split('\n').entries()) {
      const text = transformers.reduce((styled, transform) => transform(styled, index), line);
      this.#rows[y + index]?.push({ start: x, end: x + widthOf(text), text });
    }
  }

  get(): { output: string; height: number } {
    const lines = this.#rows.map((pieces) =>
      pieces.map(({ start, text }, index) => spaces(start - (pieces[index - 1]?.end ?? 0)) + text).join(''),
    );
    return { output: lines.join('\n'), height: lines.length };
  }
}
