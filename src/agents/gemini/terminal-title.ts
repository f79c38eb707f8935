import type { AgentState } from '../../conversation/types.ts';
import type { TitleShape } from '../title-shape.ts';

/** `✦` may be followed by the model's current thought. The last shape is that of `ui.dynamicWindowTitle: false`. */
const TITLE = /^(◇  Ready \(|✋  Action Required \(|⏲  Working… \(|✦  [^ ]|Gemini CLI \()/;

const STATES: Record<string, AgentState> = { '◇': 'idle', '✋': 'waiting', '⏲': 'working', '✦': 'working' };

/** Gemini pads its title with spaces, and never names the conversation in it. */
export const titleShape: TitleShape = {
  distinctive: TITLE,
  read: (terminalTitle) =>
    TITLE.test(terminalTitle)
      ? { state: STATES[terminalTitle.charAt(0)], project: / \(([^(]*)\) *$/.exec(terminalTitle)?.[1] }
      : undefined,
};
