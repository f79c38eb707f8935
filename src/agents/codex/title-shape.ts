import { shapeOf, type TitleShape } from '../title-shape.ts';
import { ACTION_REQUIRED as ACTION_PATTERN, FRAME } from './terminal-title.ts';

const SPINNER = `^${FRAME} `;
const ACTION_REQUIRED = ACTION_PATTERN.source;
const NAMES = '((?<name>.+) [|] )?(?<project>.+)$';

/** An idle Codex writes `name | project`, or the project alone, as any program might. Only a turn gives it away. */
export const titleShape: TitleShape = shapeOf(new RegExp(`${SPINNER}.+ [|] .|${ACTION_REQUIRED}`), [
  { pattern: new RegExp(`${ACTION_REQUIRED}( [|] ${NAMES})?`), state: 'waiting' },
  { pattern: new RegExp(`${SPINNER}${NAMES}`), state: 'working' },
  { pattern: new RegExp(`^${NAMES}`), state: 'idle' },
]);
