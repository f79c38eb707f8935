import { shapeOf, type TitleShape } from '../title-shape.ts';

const SPINNER = '⠂|⠐|◐|◑|◒|◓';
const NAME = '(Claude Code|(?<name>.+))';

/** A star, or during a turn a frame of a spinner, and then the conversation's name. */
export const titleShape: TitleShape = shapeOf(new RegExp(`^(✳|${SPINNER}) (.+)$`), [
  // The star also stands while a dialog is open, and throughout where Claude sees that it runs in tmux.
  { pattern: new RegExp(`^✳ ${NAME}$`), state: 'idle' },
  { pattern: new RegExp(`^(${SPINNER}) ${NAME}$`), state: 'working' },
]);
