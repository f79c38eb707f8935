import { readFileSync } from 'node:fs';

/** The payloads that a real agent sent, in order. */
export function recording(agent: string, name: string) {
  const text = readFileSync(new URL(`../fixtures/recordings/${agent}/${name}.jsonl`, import.meta.url), 'utf8');
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}
