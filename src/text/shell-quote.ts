/** One word for sh, bash, zsh and fish alike. Backslashes stand outside the quotes, where all four agree. */
export function shellQuote(word: string): string {
  return /^[\w/.:@+-]+$/.test(word) ? word : `'${word.replace(/['\\]/g, "'\\$&'")}'`;
}
