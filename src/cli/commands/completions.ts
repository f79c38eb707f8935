import { fstatSync } from 'node:fs';
import type { Command } from 'commander';
import { fillTemplate } from '../../setup/managed/templates.ts';
import { candidatesAfter } from '../completion.ts';

/** The scripts only pass the words on to `complete`, so they never go out of date. */
export function completions(shell: string): void {
  // The start-up file that this is appended to may lack its last line end.
  process.stdout.write((fstatSync(1).size > 0 ? '\n' : '') + fillTemplate(`completion.${shell}`, {}));
}

/** Prints a line of word, tab and description for each match of the last word; exit code 2 asks for file names. */
export async function complete(program: Command, words: string[]): Promise<void> {
  // In `--pane=%3`, bash makes a word of the equals sign, and the others keep it all as one.
  const [, option, partial = ''] = /^(?:(--\w+)?=)?(.*)$/s.exec(words.at(-1) ?? '') ?? [];
  const earlier = [...words.slice(0, -1).filter((word) => word !== '='), ...(option ? [option] : [])];
  const candidates = await candidatesAfter(program, earlier, partial);
  if (candidates === 'files') {
    process.exitCode = 2;
    return;
  }
  for (const [word, description = ''] of candidates)
    if (word.startsWith(partial)) console.log(`${option ? `${option}=` : ''}${word}\t${description}`);
}
