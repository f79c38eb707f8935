import { hasPipedInput } from '../../system/open-files.ts';
import type { HookCall } from '../types.ts';

/** Every value given to one of these options, as `-m x`, `-mx` or `--model=x`. */
export function optionValues(argv: readonly string[], ...names: string[]): string[] {
  return argv.flatMap((argument, index) => {
    if (names.includes(argument)) return argv.slice(index + 1, index + 2);
    const name = names.find((each) => argument.startsWith(each.length === 2 ? each : `${each}=`));
    return name ? [argument.slice(name.length).replace(/^=/, '')] : [];
  });
}

/** The first of these options that the command line has. */
export function firstOption(argv: readonly string[], ...names: string[]): string | undefined {
  return argv.map((argument) => argument.replace(/=.*/s, '')).find((argument) => names.includes(argument));
}

/** Run to answer once and exit: with `-p`, or with its input piped in. */
export function isHeadless({ argv, pid }: HookCall): boolean {
  // `ps` splits a prompt into words, so whatever follows the option that keeps the UI open may be part of one.
  const mode = firstOption(argv, '-i', '--interactive', '--prompt-interactive', '-p', '--prompt', '--print', '--acp');
  return mode ? !/^-i|interactive/.test(mode) : pid !== undefined && hasPipedInput(pid);
}
