import type { ReactElement } from 'react';
import { useFeed, useSize } from '../context.ts';
import { Line, type Span } from '../parts/line.tsx';
import { wrap } from '../text.ts';
import { theme } from '../theme.ts';

const ADVICE: Span[] = [
  ['No agents yet', theme.strong],
  ['Start a coding agent in any pane and send it a prompt. It shows up here.'],
  [
    'If one is running already, `alera-titles setup` adds its hooks, and `alera-titles doctor` says what is missing.',
    theme.faint,
  ],
];

/** Stands in for a list with no rows. Without a `message`, it says how to get the first agent. */
export function Empty({ message }: { message?: string }): ReactElement {
  const { width, height } = useSize();
  const { client } = useFeed();
  const paragraphs: Span[] = message ? [[message, theme.faint]] : client ? ADVICE : [];
  const lines = paragraphs.flatMap(([text, style]) =>
    ['', ...wrap(text, width - 3, 6)].map((line): Span => [line, style]),
  );
  return (
    <>
      {lines.slice(0, height).map((span, index) => (
        <Line key={index} width={width} left={[['  '], span]} />
      ))}
    </>
  );
}
