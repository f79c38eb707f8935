import { readPart } from '../../system/files.ts';
import { parseObject, section, textOf } from '../../system/json.ts';

/** Qwen repeats a conversation's title as its transcript grows, to keep it this near the end. */
const TITLE_BYTES = 64 * 1024;

export function titleIn(transcript: string | undefined): { text: string | undefined; byUser: boolean } {
  const lines = readPart(transcript, -TITLE_BYTES).split('\n');
  const record = parseObject(lines.findLast((line) => line.includes('"subtype":"custom_title"')) ?? '');
  const { customTitle, titleSource } = section(record, 'systemPayload');
  return { text: textOf(customTitle), byUser: titleSource === 'manual' };
}
