import { styleText } from 'node:util';
import { UserError } from '../errors.ts';

const LARGEST_INPUT = 8 * 1024 * 1024;

export async function readStdin(example: string): Promise<string> {
  if (process.stdin.isTTY) throw new UserError(`this reads from a pipe, as in: ${example}`);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > LARGEST_INPUT) throw new UserError(`the input is larger than ${LARGEST_INPUT / 1024 / 1024} MiB`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

export function paint(style: Parameters<typeof styleText>[0] | undefined, text: string): string {
  return style && process.stdout.hasColors?.() ? styleText(style, text) : text;
}
