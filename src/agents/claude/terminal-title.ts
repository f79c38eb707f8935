import type { TitleShape } from '../title-shape.ts';

/** A star, or during a turn a frame of a spinner, and then the conversation's name. */
const TITLE = /^(✳|⠂|⠐|◐|◑|◒|◓) (.+)$/;
const UNNAMED = 'Claude Code';

export const titleShape: TitleShape = {
  distinctive: TITLE,
  read(terminalTitle) {
    const [, mark, name] = TITLE.exec(terminalTitle) ?? [];
    if (!mark) return undefined;
    // The star also stands while a dialog is open, and throughout where Claude sees that it runs in tmux.
    return { name: name === UNNAMED ? undefined : name, state: mark === '✳' ? 'idle' : 'working' };
  },
};
