import { basename } from 'node:path';
import { isObject, textOf } from '../../system/json.ts';

/** A tool call in a few words. Free-form inputs stay out, since a sub-agent's task may repeat the prompt. */
export function describeTool(name: unknown, input: unknown): string | undefined {
  const tool = textOf(name);
  if (!tool || !isObject(input)) return tool;
  const file = textOf(input.file_path ?? input.filePath ?? input.path);
  const detail = file ? basename(file) : textOf(input.command ?? input.pattern ?? input.description);
  return detail ? `${tool}: ${detail}` : tool;
}
