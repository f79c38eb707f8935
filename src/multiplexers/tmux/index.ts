import { basename, isAbsolute } from 'node:path';
import type { Environment } from '../../system/environment.ts';
import { findProgram } from '../../system/find-program.ts';
import { processes } from '../../system/processes.ts';
import type { MultiplexerKind } from '../types.ts';
import { TmuxServer } from './server.ts';
import { serversInSocketFolder } from './sockets.ts';

/** Where Homebrew, MacPorts and Nix put programs. One that is started from the Finder has none of them on its PATH. */
const PACKAGE_FOLDERS = ['/opt/homebrew/bin', '/usr/local/bin', '/opt/local/bin', '/run/current-system/sw/bin'];

export const tmux: MultiplexerKind = {
  name: 'tmux',

  locate(env) {
    const [, socket, pid] = /^(.+),(\d+),-?\d+$/s.exec(env.TMUX ?? '') ?? [];
    const server = socket ? processes.inspect(Number(pid)) : undefined;
    if (!socket || !server) return undefined;
    // The server's own program always speaks its protocol; the one on our PATH may be of another version.
    const executable = processes.executable(server.pid);
    if (![executable, server.argv[0]].some((name) => basename(name ?? '').includes('tmux'))) return undefined;
    const program = executable ?? findTmux(env);
    return {
      address: { kind: 'tmux', socket, pid: server.pid, instance: server.started, program },
      paneId: env.TMUX_PANE || undefined,
      inPopup: env.TMUX_PANE === undefined,
    };
  },

  findServers: serversInSocketFolder,
  open: (address, host) => new TmuxServer(address, host),
};

/** `ps` often gives the server's program as just `tmux`. The caller's PATH comes last, since a project may have set it. */
function findTmux(caller: Environment): string | undefined {
  const folders = [process.env.PATH, ...PACKAGE_FOLDERS, caller.PATH].flatMap((path) => path?.split(':') ?? []);
  return findProgram('tmux', { PATH: folders.filter((folder) => isAbsolute(folder)).join(':') });
}
