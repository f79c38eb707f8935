/** Gemini and Qwen upload any file that follows an `@`, unless a backslash comes before it. */
export function withoutMentions(text: string): string {
  return text.replaceAll('@', '\\@');
}
