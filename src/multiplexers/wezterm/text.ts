import stripAnsi from 'strip-ansi';

/** The tab bar obeys escape sequences, and half a surrogate pair would not read back as it was written. */
export function safeText(text: string): string {
  return stripAnsi(text)
    .replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ')
    .replace(/[\p{Cs}\u202a-\u202e\u2066-\u2069]/gu, '')
    .trim();
}
