import { textOf } from '../../system/json.ts';

/** Gemini and Qwen upload any file that follows an `@`, unless a backslash comes before it. */
export function withoutMentions(text: string): string {
  return text.replaceAll('@', '\\@');
}

/** They also append the text of such a file to the prompt that a hook gets. */
export function withoutMentionedFiles(prompt: unknown): string | undefined {
  return textOf(prompt)?.split('\n--- Content from referenced files ---', 1)[0];
}
