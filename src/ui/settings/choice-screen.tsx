import { useMemo, type ReactElement } from 'react';
import { fieldOf } from '../../settings/validate.ts';
import { useSelection } from '../hooks/use-selection.ts';
import type { Command } from '../key-bindings.ts';
import type { Span } from '../parts/line.tsx';
import { Page } from '../parts/page.tsx';
import { theme } from '../theme.ts';
import { Menu } from './menu.tsx';
import { labelOf } from './places.ts';

interface Props {
  settingKey: string;
  current: string;
  noteOn(choice: string): Span;
  onChoose(choice: string): void;
  onClose(): void;
}

export function ChoiceScreen({ settingKey, current, noteOn, onChoose, onClose }: Props): ReactElement {
  const choices = useMemo(() => (fieldOf(settingKey).choices ?? []).map((id) => ({ id, label: id })), [settingKey]);
  const selection = useSelection(choices, current);
  const commands: Command[] = [
    { key: 'Enter', names: ['enter', ' '], label: 'Choose', run: () => onChoose(selection.item?.id ?? current) },
    { key: 'Esc', names: ['escape', 'q'], label: 'Back', run: onClose },
  ];
  return (
    <Page heading={[['Settings', theme.strong], [` · ${labelOf(settingKey)}`]]} commands={commands}>
      <Menu selection={selection} spanOf={noteOn} onClick={({ id }) => onChoose(id)} />
    </Page>
  );
}
