import { spawnSync } from 'node:child_process';
import { shellQuote } from '../../src/text/shell-quote.ts';
import { seesProc } from './without-proc.ts';

/** Each takes a shell line, and gives the line that runs it in an editor, a wrapper or a sandbox. */

const inShell = (line: string) => `sh -c ${shellQuote(`exec env ${line}`)}`;

export const inScript = (line: string) =>
  process.platform === 'linux' ? `script -qc ${shellQuote(line)} /dev/null` : `script -q /dev/null ${inShell(line)}`;

export const inSetsid = (line: string) => `setsid -w ${inShell(line)}`;

export const inNeovim = (line: string, file = '') =>
  `nvim --clean -n ${file} -c ${shellQuote(`${file && 'split | '}terminal ${line}`)} -c startinsert`;

export const inBubblewrap = (flags: string) => (line: string) => `bwrap --dev-bind / / ${flags} ${inShell(line)}`;

/** Only `/proc` shows what runs in a sandbox. */
export const canBubblewrap =
  seesProc && spawnSync('bwrap', '--dev-bind / / --unshare-pid --proc /proc true'.split(' ')).status === 0;
