import type { ReactElement } from 'react';
import { useSize, type Size } from '../context.ts';
import { useMouse } from '../hooks/use-input.tsx';
import type { Command } from '../key-bindings.ts';
import { theme } from '../theme.ts';
import { Line, widthOfSpans, type Span } from './line.tsx';

/** A hint for each command with a label: the last one, and as many of the others as fit. A click on a hint runs it. */
export function Footer({ commands }: { commands: readonly Command[] }): ReactElement {
  const size = useSize();
  const lines = hintLines(
    commands.filter(({ label }) => label),
    size,
  );
  useMouse(({ action, column, row }) => {
    const line = action === 'click' ? lines[row - size.height + lines.length] : undefined;
    const command = line?.find((_, index) => column < widthOfHints(line.slice(0, index + 1)));
    if (!command?.disabled) command?.run('');
  });
  return (
    <>
      {lines.map((line, index) => (
        <Line key={index} width={size.width} left={line.flatMap(hint)} cropped />
      ))}
    </>
  );
}

/** The height depends only on the screen's size, so that the body keeps its size as hints come and go. */
export function footerHeight({ width, height }: Size): number {
  if (width >= 76 || height < 14) return 1;
  return width < 59 && height >= 28 ? 3 : 2;
}

function hint({ key, label, disabled }: Command): Span[] {
  return [
    [` ${key} `, disabled ? theme.faint : theme.accent],
    [`${label} `, disabled ? theme.faint : undefined],
  ];
}

function widthOfHints(commands: readonly Command[]): number {
  return widthOfSpans(commands.flatMap(hint));
}

function hintLines(commands: readonly Command[], size: Size): Command[][] {
  const lines: Command[][] = [];
  for (const command of commands) {
    const line = lines.at(-1);
    if (line && widthOfHints([...line, command]) <= size.width + 1) line.push(command);
    else lines.push([command]);
  }
  const spare = footerHeight(size) - lines.length;
  return spare < 0
    ? hintLines(commands.toSpliced(-2, 1), size)
    : [...Array.from({ length: spare }, () => []), ...lines];
}
