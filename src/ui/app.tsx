import { useStdout } from 'ink';
import { useEffect, useMemo, type ReactElement } from 'react';
import { OptionsContext, SizeContext, type Options } from './context.ts';
import { InputProvider } from './hooks/use-input.tsx';
import { ListScreen } from './list/screen.tsx';
import { CLEAR_SCREEN } from './terminal/modes.ts';

export function App({ options, columns, rows }: { options: Options; columns: number; rows: number }): ReactElement {
  // Ink erases to the end of each line that it draws, which would take the character in the last column too.
  const size = useMemo(() => ({ width: columns - 1, height: rows }), [columns, rows]);
  useRepaintOnResize();
  return (
    <OptionsContext value={options}>
      <SizeContext value={size}>
        <InputProvider>
          <ListScreen />
        </InputProvider>
      </SizeContext>
    </OptionsContext>
  );
}

/** A terminal moves or cuts its lines as it is resized. After any `write`, Ink draws its whole frame again. */
function useRepaintOnResize(): void {
  const { stdout, write } = useStdout();
  useEffect(() => {
    const repaint = (): void => void setImmediate(write, CLEAR_SCREEN);
    stdout.on('resize', repaint);
    return () => void stdout.off('resize', repaint);
  }, [stdout, write]);
}
