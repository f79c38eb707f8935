import type { Command } from 'commander';
import { fillTemplate } from '../../setup/templates.ts';
import { candidatesAfter } from '../completion.ts';

/** The scripts only pass the words on to `complete`, so they never go out of date. */
export function completions(shell: string): void {
  process.stdout.write(fillTemplate(`completion.${shell}`, {}));
}

/** Prints a line of word, tab and description for each match of the last word; exit code 2 asks for file names. */
export async function complete(program: Command, words: string[]): Promise<void> {
  const partial = words.at(-1) ?? '';
  const candidates = await candidatesAfter(program, words.slice(0, -1), partial);
  if (candidates === 'files') {
    process.exitCode = 2;
    return;
  }
  for (const [word, description = ''] of candidates)
    if (word.startsWith(partial)) console.log(`${word}\t${description}`);
}
