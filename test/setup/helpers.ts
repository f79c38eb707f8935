import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Sandbox } from '../helpers/sandbox.ts';
import type { Tmux } from '../helpers/tmux.ts';

export function read(sandbox: Sandbox, path: string) {
  return readFileSync(join(sandbox.home, path), 'utf8');
}

/** Every file below HOME with its bytes, but for the stand-in provider's notes. */
export function filesOf(sandbox: Sandbox) {
  const entries = readdirSync(sandbox.home, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile() || entry.isSymbolicLink(),
  );
  const paths = entries.map((entry) => relative(sandbox.home, join(entry.parentPath, entry.name)));
  const kept = paths.filter((path) => !path.startsWith('provider/'));
  return Object.fromEntries(kept.map((path) => [path, readFileSync(join(sandbox.home, path), 'latin1')]));
}

/** All that we could have changed in a server. */
export async function stateOf(tmux: Tmux) {
  const panes = (await tmux.run('list-panes', '-a', '-F', '#{pane_id}')).split('\n');
  const questions = [
    ['show', '-g'],
    ['show', '-gw'],
    ['show-hooks', '-g'],
    ['show-hooks', '-gw'],
    ['list-keys'],
    ['list-panes', '-a', '-F', '#{window_name} #{pane_title}'],
    ...panes.flatMap((pane) => ['-w', '-p'].map((scope) => ['show', scope, '-t', pane])),
  ];
  return (await tmux.run(...questions.flatMap((question) => [...question, ';']))).split('\n');
}
