import { useState, type ReactElement } from 'react';
import { useSize } from './context.ts';
import { useKeys, useMouse } from './hooks/use-input.tsx';
import { clamp, movement, press, type Command } from './key-bindings.ts';
import { Line, type Span } from './parts/line.tsx';
import { Page } from './parts/page.tsx';
import { fit, wrap } from './text.ts';
import { spinner, STATES, theme, type Style } from './theme.ts';

const KEY_WIDTH = 10;

type Item = [symbol: string, style: Style, meaning: string];

const BLANK: Item = ['', theme.faint, ''];

const LEGEND: Item[] = [
  [STATES.waiting.icon, theme.alert, 'Waiting for you'],
  [STATES.unseen.icon, STATES.unseen.style, 'Done, and not seen yet'],
  [STATES.working.icon, STATES.working.style, 'Working'],
  [STATES.idle.icon, STATES.idle.style, 'Idle'],
  [spinner(0), theme.accent, 'A title is on its way'],
  ['✗', theme.error, 'The last title failed'],
  ['✎', theme.faint, 'Named by you'],
  ['italic', theme.draft, 'A draft title'],
  ['3m', theme.faint, 'Time in this state'],
];

export function HelpScreen({ commands, onClose }: { commands: readonly Command[]; onClose(): void }): ReactElement {
  const keys = [...movement(() => undefined, 0), ...commands].flatMap(({ key, help }): Item[] =>
    help ? [[key, theme.accent, help]] : [],
  );
  const own: Command[] = [
    { key: '↑↓', names: [], label: 'Scroll', run: () => undefined },
    { key: 'Esc', names: ['escape', 'q', '?', 'enter'], label: 'Back', run: onClose },
  ];
  return (
    <Page heading={[['Help', theme.strong]]} commands={own}>
      <Glossary items={[BLANK, ...keys, BLANK, ...LEGEND]} />
    </Page>
  );
}

function Glossary({ items }: { items: readonly Item[] }): ReactElement {
  const { width, height } = useSize();
  const lines = items.flatMap(([symbol, style, meaning]) =>
    wrap(meaning, width - KEY_WIDTH - 1, 6).map((text, index): Span[] => [
      [` ${fit(index ? '' : symbol, KEY_WIDTH)}`, style],
      [text],
    ]),
  );
  const [wanted, setWanted] = useState(0);
  const tops = lines.length - height + 1;
  const top = clamp(wanted, tops);
  const scroll = (steps: number): void => setWanted(clamp(top + steps, tops));
  useKeys((key) => press(movement(scroll, height), key));
  useMouse(({ action }) => action !== 'click' && scroll(action === 'wheel-up' ? -1 : 1));
  return (
    <>
      {lines.slice(top, top + height).map((spans, index) => (
        <Line key={index} width={width} left={spans} />
      ))}
    </>
  );
}
