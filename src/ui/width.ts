import { stripVTControlCharacters } from 'node:util';
import { displayWidth } from '../text/width.ts';

/** Of text that may be styled. The build gives Ink this too. */
export function widthOf(styled: string): number {
  return displayWidth(styled.includes('\x1b') ? stripVTControlCharacters(styled) : styled);
}

export default widthOf;
