/** What is left of a text however it was wrapped, styled or punctuated. */
export function lettersOf(text: string): string {
  return text.normalize().replace(/[^\p{L}\p{N}]/gu, '');
}
