import { useState } from 'react';
import type { Size } from '../context.ts';
import { useLineEditor } from '../hooks/use-line-editor.ts';
import type { Command } from '../key-bindings.ts';
import type { Span } from '../parts/line.tsx';
import { inputLine, paragraph } from '../parts/notes.ts';
import type { Key } from '../terminal/input.ts';
import { theme } from '../theme.ts';

/** What the line under the list asks for. */
export type Request =
  | { kind: 'search'; onlyPast?: boolean }
  | { kind: 'rename'; tabId: string }
  /** Only `y` answers a `risky` question, so that a word and an Enter typed by mistake do not. */
  | { kind: 'question'; text: string; risky: boolean; onYes(): unknown };

export interface Prompt {
  request: Request | undefined;
  /** What has been typed. */
  text: string;
  open(request: Request, text?: string): void;
  close(): void;
  press(key: Key): void;
  lines(size: Size): Span[][];
  /** The keys of the open prompt. `submit` is what Enter does in a text field. */
  commands(submit: Command): Command[];
}

export function usePrompt(): Prompt {
  const [request, setRequest] = useState<Request>();
  const editor = useLineEditor();
  const close = (): void => setRequest(undefined);
  const cancel = (label: string): Command => ({ key: 'Esc', names: ['escape'], label, run: close });

  return {
    request,
    text: editor.text,
    close,
    open(wanted, text = '') {
      setRequest(wanted);
      editor.set(text);
    },
    press(key) {
      if (request?.kind === 'question') close();
      else if (request) editor.press(key);
    },
    lines(size) {
      if (request?.kind === 'question')
        return paragraph(request.text, request.risky ? theme.alert : theme.accent, size);
      return request ? [inputLine(request.kind === 'search' ? '/ ' : 'Name: ', editor, size.width)] : [];
    },
    commands(submit) {
      if (request?.kind === 'search') return [submit, cancel('Back')];
      if (request?.kind !== 'question')
        return [
          submit,
          { key: 'Ctrl-U', names: ['ctrl+u'], label: 'Clear', run: () => editor.set('') },
          cancel('Cancel'),
        ];
      const yes = (): void => {
        close();
        request.onYes();
      };
      const names = request.risky ? ['y'] : ['y', 'enter'];
      return [
        { key: 'y', names, label: 'Yes', run: yes },
        { key: 'n', label: 'No', run: close },
      ];
    },
  };
}
