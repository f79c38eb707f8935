import type { TitleShape } from '../title-shape.ts';

const SPINNER = /^(⠋|⠙|⠹|⠸|⠼|⠴|⠦|⠧|⠇|⠏) /;
const ACTION_REQUIRED = /^\[ . ] Action Required/;
const SEPARATOR = ' | ';

/** An idle Codex writes `name | project`, or the project alone, as any program might. Only a turn gives it away. */
export const titleShape: TitleShape = {
  distinctive: new RegExp(`${SPINNER.source}.+ [|] .|${ACTION_REQUIRED.source}`),
  read(terminalTitle) {
    const parts = terminalTitle.replace(ACTION_REQUIRED, '').replace(SPINNER, '').split(SEPARATOR).filter(Boolean);
    const state = ACTION_REQUIRED.test(terminalTitle) ? 'waiting' : SPINNER.test(terminalTitle) ? 'working' : 'idle';
    const project = parts.pop();
    return terminalTitle ? { state, project, name: parts.join(SEPARATOR) || undefined } : undefined;
  },
};
