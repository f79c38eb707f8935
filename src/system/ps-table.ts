import { spawnSync } from 'node:child_process';
import { parseAssignments } from './environment.ts';
import { hasTerminalNow, type ProcessInfo, type ProcessTable } from './process-table.ts';

const PS_COLUMNS = ['pid', 'ppid', 'pgid', 'tpgid', 'state', 'tty', 'lstart', 'args'];

export const psTable: ProcessTable = {
  inspect: (pid) => parsePsRow(ps(['-p', String(pid)], PS_COLUMNS) ?? ''),
  environment(pid) {
    const command = ps(['-p', String(pid)], ['args']);
    const withEnvironment = ps([process.platform === 'darwin' ? '-E' : 'e', '-p', String(pid)], ['args']);
    if (command === undefined) return undefined;
    return parseAssignments(withEnvironment?.slice(command.length).split(/ (?=[A-Za-z_]\w*=)/));
  },
  executable(pid) {
    const command = ps(['-p', String(pid)], ['comm']);
    return command?.startsWith('/') ? command : undefined;
  },
  inForeground: () => (ps(['-A'], PS_COLUMNS) ?? '').split('\n').map(parsePsRow).filter(hasTerminalNow),
};

function ps(selection: string[], columns: string[]): string | undefined {
  const args = [...selection, '-ww', ...columns.flatMap((column) => ['-o', `${column}=`])];
  const env = { PATH: '/bin:/usr/bin', LC_TIME: 'C', LC_CTYPE: 'C.UTF-8', TZ: 'UTC' };
  return (
    spawnSync('ps', args, { encoding: 'utf8', env, timeout: 2000, maxBuffer: Infinity }).stdout?.trim() || undefined
  );
}

function parsePsRow(row: string): ProcessInfo | undefined {
  const [pid, parent, group, foreground, state, tty, ...rest] = row.trim().split(/\s+/);
  if (!tty || state?.startsWith('Z')) return undefined;
  return {
    pid: Number(pid),
    started: rest.slice(0, 5).join(' '),
    parent: Number(parent),
    group: Number(group),
    foreground: Number(foreground),
    tty: tty.startsWith('?') ? '' : `/dev/${tty}`,
    argv: rest.slice(5),
  };
}
