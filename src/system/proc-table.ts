import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { parseAssignments } from './environment.ts';
import { hasTerminalNow, type ProcessTable } from './process-table.ts';
import { PROC } from './system-root.ts';

let bootId: string | undefined;

export const procTable: ProcessTable = {
  refresh: () => Promise.resolve(true),
  isRunning: ({ pid, started }) => procTable.inspect(pid)?.started === started,
  inspect(pid) {
    const stat = readProc(`${pid}/stat`);
    // The name in brackets may itself hold brackets and spaces.
    const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
    if (!fields || fields[0] === 'Z') return undefined;
    bootId ??= readProc('sys/kernel/random/boot_id')?.slice(0, 8) ?? '';
    return {
      pid,
      started: `${bootId}:${fields[19]}`,
      parent: Number(fields[1]),
      group: Number(fields[2]),
      foreground: Number(fields[5]),
      tty: pseudoTerminal(Number(fields[4])),
      argv: (readProc(`${pid}/cmdline`) ?? '').replace(/\0+$/, '').split('\0'),
    };
  },
  environment: (pid) => parseAssignments(readProc(`${pid}/environ`)?.split('\0')),
  executable(pid) {
    try {
      const path = readlinkSync(`${PROC}/${pid}/exe`);
      // After a package upgrade only the link still reaches the old program.
      return existsSync(path) ? path : `${PROC}/${pid}/exe`;
    } catch {
      return undefined;
    }
  },
  inForeground: () =>
    readdirSync(PROC)
      .map((name) => (/^\d/.test(name) ? procTable.inspect(Number(name)) : undefined))
      .filter(hasTerminalNow),
};

function readProc(path: string): string | undefined {
  try {
    return readFileSync(`${PROC}/${path}`, 'utf8');
  } catch {
    return undefined;
  }
}

/** Panes are always pseudo-terminals, whose devices have the major numbers 136 to 143. */
export function pseudoTerminal(device: number): string {
  const major = (device >> 8) & 0xfff;
  const minor = (device & 0xff) | ((device >>> 12) & 0xfff00);
  return major >= 136 && major <= 143 ? `/dev/pts/${(major - 136) * 256 + minor}` : '';
}
