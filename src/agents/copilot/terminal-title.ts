import type { TitleShape } from '../title-shape.ts';

const TITLE = /^((.+) - )?GitHub Copilot$/;

/** The name changes at once on `/new`, `/resume`, `/fork` and `/rename`. The title shows no state. */
export const titleShape: TitleShape = {
  distinctive: TITLE,
  read(terminalTitle) {
    const match = TITLE.exec(terminalTitle);
    return match ? { name: match[2] } : undefined;
  },
};
