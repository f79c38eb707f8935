import type { Socket } from 'node:net';
import { basename, dirname } from 'node:path';

/** The smallest limit among our systems, macOS's. */
const LONGEST_SOCKET_PATH = 103;

/** Calls `use` with a path that fits in a socket address; a longer one would be cut short without a word. */
export function withSocketPath<Result>(path: string, use: (path: string) => Result): Result {
  if (Buffer.byteLength(path) <= LONGEST_SOCKET_PATH) return use(path);
  const previous = process.cwd();
  process.chdir(dirname(path));
  try {
    return use(`./${basename(path)}`);
  } finally {
    process.chdir(previous);
  }
}

/** Messages are one line each. A peer whose line grows past `limit` characters is cut off. */
export function onLines(socket: Socket, limit: number, handle: (line: string) => void): void {
  let partial = '';
  socket.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? '';
    for (const line of lines) if (line.trim()) handle(line);
    if (partial.length > limit) socket.destroy();
  });
  socket.prependOnceListener('end', () => partial.trim() && handle(partial));
}
