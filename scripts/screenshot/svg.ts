import widthOf from 'string-width';

const CELL = { width: 8.43, height: 18 };
const MARGIN = 14;
const FONTS = "'DejaVu Sans Mono', Menlo, Consolas, monospace";
const BASIC = ['#16181d', '#e06c75', '#4fb477', '#d9a441', '#61afef', '#c678dd', '#56b6c2', '#d7dae0'];

export const DARK = { text: '#d7dae0', background: '#16181d' };
export const LIGHT = { text: '#24292f', background: '#ffffff' };

interface Pen {
  text?: string;
  background?: string;
  /** The SGR numbers that are on: 1 bold, 2 faint, 3 italic, 4 underline, 7 inverse. */
  attributes: Set<number>;
}

/** Draws the output of `tmux capture-pane -e -N`. */
export function screenSvg(capture: string, columns: number, colours: typeof DARK): string {
  const lines = capture.split('\n');
  const pen: Pen = { attributes: new Set() };
  const shapes = lines.flatMap((line, row) => {
    let column = 0;
    return line.split(/\x1b\[([\d;]*)m/).flatMap((part, index) => {
      if (index % 2 === 1) return applyCodes(pen, part.split(';').map(Number)) ?? [];
      const start = column;
      column += widthOf(part);
      return part ? draw(part, start, row, pen, colours) : [];
    });
  });
  const size = `width="${Math.ceil(columns * CELL.width + 2 * MARGIN)}" height="${lines.length * CELL.height + 2 * MARGIN}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="${FONTS}" font-size="14">`,
    `<rect ${size} rx="8" fill="${colours.background}"/>`,
    ...shapes,
    '</svg>\n',
  ].join('\n');
}

function applyCodes(pen: Pen, codes: number[]): undefined {
  for (let code = codes.shift(); code !== undefined; code = codes.shift()) {
    const side = code < 40 ? 'text' : 'background';
    if (code === 0) Object.assign(pen, { text: undefined, background: undefined, attributes: new Set() });
    else if (code < 10) pen.attributes.add(code);
    else if (code % 10 === 8) pen[side] = indexedColour(codes.splice(0, 2)[1] ?? 0);
    else if (code >= 30) pen[side] = BASIC[code % 10];
  }
}

function indexedColour(index: number): string | undefined {
  if (index < 16) return BASIC[index % 8];
  const cube = [36, 6, 1].map((step) => Math.floor((index - 16) / step) % 6).map((level) => level && 55 + 40 * level);
  return `rgb(${index < 232 ? cube : Array(3).fill(8 + 10 * (index - 232))})`;
}

function draw(text: string, start: number, row: number, pen: Pen, colours: typeof DARK): string[] {
  const on = (code: number): boolean => pen.attributes.has(code);
  const pair = [pen.text ?? colours.text, pen.background ?? colours.background];
  const [ink, paper] = on(7) ? pair.reverse() : pair;
  const x = (column: number): string => (MARGIN + column * CELL.width).toFixed(1);
  const span = (columns: number): string => (columns * CELL.width).toFixed(1);
  const y = MARGIN + row * CELL.height;
  const shapes: string[] = [];
  if (paper !== colours.background) {
    shapes.push(
      `<rect x="${x(start)}" y="${y}" width="${span(widthOf(text))}" height="${CELL.height}" fill="${paper}" shape-rendering="crispEdges"/>`,
    );
  }
  const style = [
    `fill="${ink}"`,
    on(1) && 'font-weight="bold"',
    on(2) && 'opacity=".6"',
    on(3) && 'font-style="italic"',
    on(4) && 'text-decoration="underline"',
  ]
    .filter(Boolean)
    .join(' ');
  // Each word gets its own position, and box lines are drawn as shapes, so that the reader's fonts cannot shift them.
  for (const { 0: word, index } of text.matchAll(/[!-~]+(?: [!-~]+)*|─+|[│╭╮╰╯┌┐└┘]|[^ -~─│╭╮╰╯┌┐└┘]+/gu)) {
    let column = start + widthOf(text.slice(0, index));
    const path = linePath(word);
    if (path) {
      shapes.push(
        `<path transform="translate(${x(column)} ${y})" d="${path}" fill="none" stroke="${ink}"${on(2) ? ' opacity=".4"' : ''}/>`,
      );
      continue;
    }
    for (const part of /^[ -~]/.test(word)
      ? [word]
      : Array.from(new Intl.Segmenter().segment(word), ({ segment }) => segment)) {
      const escaped = part.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
      shapes.push(
        `<text x="${x(column)}" y="${y + 13.5}" textLength="${span(widthOf(part))}" ${style}>${escaped}</text>`,
      );
      column += widthOf(part);
    }
  }
  return shapes;
}

function linePath(word: string): string | undefined {
  const { width, height } = CELL;
  const middle = `${width / 2} ${height / 2 + 0.5}`;
  if (word.startsWith('─')) return `M0 ${height / 2 + 0.5}h${(word.length * width).toFixed(1)}`;
  if (word === '│') return `M${width / 2} 0v${height}`;
  const corner = '╭╮╰╯┌┐└┘'.indexOf(word);
  if (corner < 0) return undefined;
  return `M${corner % 2 ? 0 : width} ${height / 2 + 0.5}${corner < 4 ? 'Q' : 'L'}${middle} ${width / 2} ${corner % 4 < 2 ? height : 0}`;
}
