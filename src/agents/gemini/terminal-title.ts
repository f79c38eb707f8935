import { shapeOf, type TitleShape } from '../title-shape.ts';

/** `✦` may be followed by the model's current thought. The last shape is that of `ui.dynamicWindowTitle: false`. */
const TITLE = /^(◇  Ready \(|✋  Action Required \(|⏲  Working… \(|✦  [^ ]|Gemini CLI \()/;
const PROJECT = String.raw`(?<project>[^(]*)\) *$`;

/** Gemini pads its title with spaces, and never names the conversation in it. */
export const titleShape: TitleShape = shapeOf(TITLE, [
  { pattern: new RegExp(`^◇  Ready [(](${PROJECT})?`), state: 'idle' },
  { pattern: new RegExp(`^✋  Action Required [(](${PROJECT})?`), state: 'waiting' },
  { pattern: new RegExp(`^⏲  Working… [(](${PROJECT})?`), state: 'working' },
  { pattern: new RegExp(`^✦  [^ ](.* [(]${PROJECT})?`), state: 'working' },
  { pattern: new RegExp(`^Gemini CLI [(](${PROJECT})?`) },
]);
