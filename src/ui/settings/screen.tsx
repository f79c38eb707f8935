import { useState, type ReactElement } from 'react';
import { causeOf, UserError } from '../../errors.ts';
import type { Settings } from '../../settings/schema.ts';
import { fieldOf } from '../../settings/validate.ts';
import { useFeed, useSize } from '../context.ts';
import { canTitle } from '../feed.ts';
import { HelpScreen } from '../help.tsx';
import { useKeys } from '../hooks/use-input.tsx';
import { useLineEditor } from '../hooks/use-line-editor.ts';
import { useSelection } from '../hooks/use-selection.ts';
import type { Command } from '../key-bindings.ts';
import type { Span } from '../parts/line.tsx';
import { inputLine, paragraph } from '../parts/notes.ts';
import { Page } from '../parts/page.tsx';
import { theme } from '../theme.ts';
import { ChoiceScreen } from './choice-screen.tsx';
import { Menu } from './menu.tsx';
import { FOLLOW_UPS, labelOf, PLACES } from './places.ts';
import { providerNote } from './providers.ts';
import { useSettings, type Change } from './use-settings.ts';
import { useTrial } from './use-trial.ts';
import { fromEditable, toEditable, valueSpan } from './values.ts';

interface Props {
  /** The names of the agents whose programs were found. */
  installed: readonly string[];
  /** The agent that was selected in the list. */
  tabId: string | undefined;
  onClose(): void;
}

/** Values that are typed one after the other, and saved together after the last. */
interface Form {
  key: string;
  isRequired: boolean;
  nextKeys: readonly string[];
  answers: Change[];
}

/** Every field of the schema. A change is written at once, and the watcher follows the file. */
export function SettingsScreen({ installed, tabId, onClose }: Props): ReactElement {
  const feed = useFeed();
  const size = useSize();
  const { settings, fileError, write } = useSettings();
  const selection = useSelection(PLACES);
  const trial = useTrial(tabId);
  const editor = useLineEditor();
  const [form, setForm] = useState<Form>();
  const [cover, setCover] = useState<'help' | 'choices'>();
  const [failure, setFailure] = useState<{ cause: string }>();
  // The key may also have brought a new failure, which stays.
  useKeys(() => setFailure((latest) => (latest === failure ? undefined : latest)));

  const selected = selection.item?.id ?? '';
  const valueOf = (key: string): unknown => settings[key as keyof Settings];

  /** Asks for the first of `keys` or, when none is left, saves the answers. A refused answer leaves the form as it is. */
  function proceed(answers: () => Change[], [key, ...nextKeys]: readonly string[] = [], isRequired = false): void {
    try {
      if (key) {
        setForm({ key, isRequired, nextKeys, answers: answers() });
        editor.set(toEditable(valueOf(key)));
      } else {
        write(answers());
        setForm(undefined);
        trial.forget();
      }
    } catch (error) {
      setFailure({ cause: causeOf(error) });
    }
  }

  function answer({ key, isRequired, answers }: Form): Change[] {
    if (isRequired && !editor.text.trim())
      throw new UserError(`${labelOf(key)} is needed. Esc keeps your earlier choice.`);
    return [...answers, [key, fromEditable(key, editor.text)]];
  }

  function change(key: string): void {
    const { kind } = fieldOf(key);
    if (kind === 'switch') proceed(() => [[key, !valueOf(key)]]);
    else if (kind === 'choice') setCover('choices');
    else proceed(() => [], [key]);
  }

  /** For a typed value the default is put in the editor and not yet saved, so that a wrong key loses no text. */
  function toDefault(key: string): void {
    const { kind, initial } = fieldOf(key);
    if (kind === 'switch' || kind === 'choice') return proceed(() => [[key, initial]]);
    proceed(() => [], [key]);
    editor.set(toEditable(initial));
  }

  function choose(choice: string): void {
    setCover(undefined);
    proceed(() => [[selected, choice]], FOLLOW_UPS[`${selected}=${choice}`], true);
  }

  const tryIt: Command = {
    key: 't',
    label: 'Try it',
    help: 'Title a sample with these settings',
    disabled: trial.isRunning,
    run: trial.run,
  };
  const commands: Command[] = form
    ? [
        {
          key: 'Enter',
          label: form.nextKeys.length > 0 ? 'Next' : 'Save',
          run: () => proceed(() => answer(form), form.nextKeys),
        },
        { key: 'Esc', names: ['escape'], label: 'Cancel', run: () => setForm(undefined) },
      ]
    : [
        {
          key: 'Enter',
          names: ['enter', ' '],
          label: 'Change',
          help: 'Switch, choose or edit',
          run: () => change(selected),
        },
        ...(canTitle(feed) ? [tryIt] : []),
        { key: 'd', label: 'Default', help: 'Go back to the default', run: () => toDefault(selected) },
        { key: '?', label: 'Help', run: () => setCover('help') },
        { key: 'Esc', names: ['escape', 'q'], label: 'Back', help: 'Back to the agents', run: onClose },
      ];

  if (cover === 'help') return <HelpScreen commands={commands} onClose={() => setCover(undefined)} />;
  if (cover === 'choices') {
    // An agent that is running counts as installed, even if the popup's PATH lacks it.
    const agents = new Set([...installed, ...feed.tabs.flatMap(({ agent }) => agent ?? [])]);
    return (
      <ChoiceScreen
        settingKey={selected}
        current={String(valueOf(selected))}
        noteOn={(choice) => (selected === 'provider' ? providerNote(choice, settings, agents) : [''])}
        onChoose={choose}
        onClose={() => setCover(undefined)}
      />
    );
  }

  const described = form?.key ?? selected;
  const error = failure?.cause ?? fileError;
  const notes: Span[][] = [
    [[`── ${described} ${'─'.repeat(Math.max(0, size.width - described.length - 5))}`, theme.faint]],
    ...paragraph(error ?? fieldOf(described).description, error ? theme.error : undefined, size),
    ...(form ? [inputLine(size.width < 40 ? '❯ ' : `${labelOf(form.key)} ❯ `, editor, size.width)] : trial.lines),
  ];
  return (
    <Page heading={[['Settings', theme.strong]]} notes={notes} commands={commands} onOtherKey={form && editor.press}>
      <Menu
        selection={selection}
        input={form ? 'off' : 'on'}
        spanOf={(key) => (fileError ? ['?', theme.faint] : valueSpan(valueOf(key)))}
        onClick={({ id }) => id === selected && change(id)}
      />
    </Page>
  );
}
