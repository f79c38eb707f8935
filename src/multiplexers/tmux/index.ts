import { basename } from 'node:path';
import { processes } from '../../system/processes.ts';
import type { MultiplexerKind } from '../types.ts';
import { TmuxServer } from './server.ts';
import { serversInSocketFolder } from './sockets.ts';

export const tmux: MultiplexerKind = {
  name: 'tmux',

  locate(env) {
    const [, socket, pid] = /^(.+),(\d+),-?\d+$/s.exec(env.TMUX ?? '') ?? [];
    const server = socket ? processes.inspect(Number(pid)) : undefined;
    if (!socket || !server) return undefined;
    // The server's own program always speaks its protocol; the one on our PATH may be of another version.
    const executable = processes.executable(server.pid);
    if (![executable, server.argv[0]].some((name) => basename(name ?? '').includes('tmux'))) return undefined;
    return {
      address: { kind: 'tmux', socket, pid: server.pid, instance: server.started, program: executable },
      paneId: env.TMUX_PANE || undefined,
      inPopup: env.TMUX_PANE === undefined,
    };
  },

  findServers: serversInSocketFolder,
  open: (address, host) => new TmuxServer(address, host),
};
