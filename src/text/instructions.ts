const OPENING = '[profile-instructions]';
const CLOSING = '[/profile-instructions]';

/** A profile's first message. The marks let any later reader, of a hook or of the screen, leave the instructions out. */
export function withInstructions(prompt: string, instructions: string): string {
  return [prompt, instructions && `${OPENING}\n${instructions}\n${CLOSING}`].filter(Boolean).join('\n\n');
}

/** Either mark may be missing, where the screen shows only part of the message. */
export function withoutInstructions(text: string): string {
  const opening = text.indexOf(OPENING);
  const closing = text.lastIndexOf(CLOSING);
  if (opening < 0 && closing < 0) return text;
  return text.slice(0, Math.max(opening, 0)) + (closing > opening ? text.slice(closing + CLOSING.length) : '');
}
