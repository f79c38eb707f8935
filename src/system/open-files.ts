import { readlinkSync, statSync } from 'node:fs';
import { hasProc, PROC } from './system-root.ts';
import { runSystemTool } from './system-tool.ts';

const KEPT_ANSWERS = 1000;

/** What `lsof` last said of each pid: the paths by descriptor, such as `0` and `cwd`. */
const answers = new Map<number, Record<string, string>>();

/** Without `/proc` only `lsof` knows a process's streams and folder. Call this first, and the questions below cost nothing. */
export async function lookAtOpenFiles(...pids: number[]): Promise<void> {
  if (hasProc) return;
  // It fails if any one of the processes has ended, and still prints the others.
  const { output } = await runSystemTool('lsof', ['-nPw', '-a', '-p', pids.join(','), '-d', '0,1,cwd', '-Ffn']);
  for (const pid of pids) answers.delete(pid);
  for (const part of output.split(/^p/m).slice(1)) {
    const files = [...part.matchAll(/^f(\w+)\nn(.*)/gm)].map(([, descriptor, name = '']) => [
      descriptor,
      unescaped(name),
    ]);
    answers.set(Number.parseInt(part, 10), Object.fromEntries(files));
  }
  for (const pid of answers.keys()) if (answers.size > KEPT_ANSWERS) answers.delete(pid);
}

/** Whether the process reads from this terminal, or draws on it while it reads from something else for a time. */
export function usesTerminal(pid: number, tty: string): boolean {
  const input = pathOf(pid, 'fd/0', '0');
  return input === tty || (input !== '/dev/null' && pathOf(pid, 'fd/1', '1') === tty);
}

/** Whether the process was started as in `a | b` or `b <file`. */
export function hasPipedInput(pid: number): boolean {
  const input = pathOf(pid, 'fd/0', '0');
  if (input === undefined) return false;
  // A pipe or a socket has no path.
  return !input.startsWith('/') || statSync(input, { throwIfNoEntry: false })?.isFile() === true;
}

/** Whether the process was started as in `a | b` or `a >file`, seen from `a`. */
export function hasRedirectedOutput(pid: number): boolean {
  const output = pathOf(pid, 'fd/1', '1');
  return output !== undefined && !/^\/dev\/(pts|tty)/.test(output);
}

export function workingFolderOf(pid: number): string | undefined {
  return pathOf(pid, 'cwd', 'cwd');
}

function pathOf(pid: number, link: string, descriptor: string): string | undefined {
  try {
    return hasProc ? readlinkSync(`${PROC}/${pid}/${link}`) : answers.get(pid)?.[descriptor];
  } catch {
    return undefined;
  }
}

/** `lsof` prints the bytes that its locale cannot show as `\xc3\xa9`. */
function unescaped(name: string): string {
  return name.replace(/\\\\|(?:\\x[\da-f]{2})+/g, (escape) =>
    escape === '\\\\' ? '\\' : Buffer.from(escape.replaceAll('\\x', ''), 'hex').toString(),
  );
}
