import { lettersOf } from '../../text/characters.ts';
import { withoutInstructions } from '../../text/instructions.ts';
import { retainPrompt } from '../prompt/retain.ts';

const EXCERPT_LENGTH = 40;

/** How a prompt can be recognised on a screen. A long one scrolls, so either of its ends may be all that shows. */
export interface Excerpts {
  whole: string;
  head?: string;
  tail?: string;
}

export function excerptsOf(prompt: string): Excerpts {
  const whole = lettersOf(prompt);
  if (whole.length <= EXCERPT_LENGTH) return { whole };
  return { whole, head: whole.slice(0, EXCERPT_LENGTH), tail: whole.slice(-EXCERPT_LENGTH) };
}

/** The excerpts that the screen shows as something typed, the surest first. The same words in a reply do not count. */
export function excerptsShown(screen: string, mark: string, { whole, head, tail }: Excerpts): string[] {
  const [cutOff = '', ...typed] = typedPassages(screen, mark);
  return [
    typed.includes(whole) && whole,
    tail && [cutOff, ...typed].some((passage) => passage.endsWith(tail)) && tail,
    head && typed.some((passage) => passage.startsWith(head)) && head,
  ].filter((excerpt): excerpt is string => Boolean(excerpt));
}

/** A passage runs from a mark over the indented lines below it. The first is the one whose start has scrolled away. */
function typedPassages(screen: string, mark: string): string[] {
  // What follows a bar is a side panel.
  const passages = `\n${screen.replace(/ │.*/g, '')}`.split(/\n(?=\S)/);
  return passages
    .filter((passage, index) => index === 0 || passage.startsWith(mark))
    .map((passage) => lettersOf(retainPrompt(withoutInstructions(passage.replace(mark, '')))));
}
