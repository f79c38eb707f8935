import { statSync } from 'node:fs';
import type { ProcessInfo } from './process-table.ts';

const COLUMNS = ['pid', 'ppid', 'pgid', 'tpgid', 'state', 'tty', 'lstart', 'args'];
const ROW = /^ *(\d+) +(\d+) +(\d+) +(-?\d+) +([^Z ]\S*) +(\S+) +((?:\S+ +){4}\d{4}) +(.*)$/gm;
const MOST_WORDS_IN_PATH = 12;

/** The options that make `ps` print what `parseRows` reads. */
export const PS_FORMAT: readonly string[] = ['-ww', ...COLUMNS.flatMap((column) => ['-o', `${column}=`])];

/** Leaves out zombies. */
export function parseRows(output: string): ProcessInfo[] {
  return [...output.matchAll(ROW)].map(([, pid, parent, group, foreground, , tty = '', started = '', line = '']) => {
    let argv: string[] | undefined;
    return {
      pid: Number(pid),
      started: started.replace(/ +/g, ' '),
      parent: Number(parent),
      group: Number(group),
      foreground: Number(foreground),
      tty: tty.startsWith('?') ? '' : `/dev/${tty}`,
      // Worked out only when asked for, as it looks at files and most rows are of no interest.
      get argv(): string[] {
        return (argv ??= splitCommandLine(line));
      },
    };
  });
}

/**
 * `ps` joins the arguments with spaces. The paths of the program and of its script may hold spaces too, as under
 * `Application Support`, and only the files on disk show where they end.
 */
function splitCommandLine(line: string): string[] {
  const words = line.split(' ');
  joinPathAt(words, 0);
  const script = words.findIndex((word, index) => index > 0 && !word.startsWith('-'));
  if (script > 0) joinPathAt(words, script);
  return words.filter(Boolean);
}

function joinPathAt(words: string[], start: number): void {
  if (!words[start]?.startsWith('/')) return;
  for (let count = 1; count <= Math.min(MOST_WORDS_IN_PATH, words.length - start); count++) {
    const path = words.slice(start, start + count).join(' ');
    if (isFile(path)) return void words.splice(start, count, path);
  }
}

function isFile(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() === true;
  } catch {
    return false;
  }
}
