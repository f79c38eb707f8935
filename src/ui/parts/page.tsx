import { Box } from 'ink';
import type { ReactElement, ReactNode } from 'react';
import { SizeContext, useSize } from '../context.ts';
import { useKeys } from '../hooks/use-input.tsx';
import { press, type Command } from '../key-bindings.ts';
import type { Key } from '../terminal/input.ts';
import { Footer, footerHeight } from './footer.tsx';
import { Line, type Span } from './line.tsx';

/** The row of the screen at which a page's body begins. */
export const BODY_TOP = 1;

interface Props {
  heading: readonly Span[];
  corner?: readonly Span[];
  /** The lines between the body and the footer. */
  notes?: readonly (readonly Span[])[];
  commands: readonly Command[];
  /** Gets the keys that no command has. */
  onOtherKey?(key: Key): void;
  children: ReactNode;
}

/** Fills the screen with a heading, a body, notes and a footer, and runs the commands that the footer shows. */
export function Page({ heading, corner, notes = [], commands, onOtherKey, children }: Props): ReactElement {
  const { width, height } = useSize();
  useKeys((key) => press(commands, key) || onOtherKey?.(key));
  const room = Math.max(0, height - BODY_TOP - footerHeight({ width, height }));
  const shownNotes = notes.slice(Math.max(0, notes.length + 1 - room));
  const body = { width, height: room - shownNotes.length };
  return (
    <Box flexDirection="column" width={width} height={height}>
      <Line width={width} left={[[' '], ...heading]} right={corner} />
      <Box flexDirection="column" height={body.height} flexShrink={0} overflowY="hidden">
        <SizeContext value={body}>{children}</SizeContext>
      </Box>
      {shownNotes.map((spans, index) => (
        <Line key={index} width={width} left={[[' '], ...spans]} />
      ))}
      <Footer commands={commands} />
    </Box>
  );
}
