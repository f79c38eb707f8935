import { shapeOf, type TitleShape } from '../title-shape.ts';

/** The name changes at once on `/new`, `/resume`, `/fork` and `/rename`. The title shows no state. */
export const titleShape: TitleShape = shapeOf(/^(.+ - )?GitHub Copilot$/, [
  { pattern: /^((?<name>.+) - )?GitHub Copilot$/ },
]);
