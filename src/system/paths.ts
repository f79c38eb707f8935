import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import type { Environment } from './environment.ts';

export function homeFolder(env: Environment = process.env): string {
  return env.HOME || homedir();
}

export function configHome(env: Environment = process.env): string {
  return baseFolder(env, 'XDG_CONFIG_HOME', '.config');
}

export function stateHome(env: Environment = process.env): string {
  return baseFolder(env, 'XDG_STATE_HOME', '.local/state');
}

export function dataHome(env: Environment = process.env): string {
  return baseFolder(env, 'XDG_DATA_HOME', '.local/share');
}

export function settingsFile(env: Environment = process.env): string {
  return join(configHome(env), 'alera-titles', 'config.json');
}

export interface ManagedPaths {
  folder: string;
  hook: string;
  launcher: string;
  /** Holds an empty file for each agent that was uninstalled, which the shell hook must then not title either. */
  leftOut: string;
}

/** Files that other programs run. Their paths outlive an upgrade of Node or of this package. */
export function managedPaths(env: Environment = process.env): ManagedPaths {
  const folder = join(dataHome(env), 'alera-titles');
  return { folder, hook: join(folder, 'hook'), launcher: join(folder, 'launcher'), leftOut: join(folder, 'left-out') };
}

export type StatePaths = Record<
  'folder' | 'inbox' | 'socket' | 'pid' | 'starter' | 'stopped' | 'log' | 'titles' | 'panes' | 'servers' | 'work',
  string
>;

/** `shell-hooks/hook.sh` spells out the folder, the inbox and the three marker files too. */
export function statePaths(env: Environment = process.env): StatePaths {
  const folder = join(stateHome(env), 'alera-titles', hostKey());
  return {
    folder,
    inbox: join(folder, 'inbox'),
    socket: join(folder, 'socket'),
    pid: join(folder, 'watcher.pid'),
    starter: join(folder, 'starter.pid'),
    stopped: join(folder, 'stopped'),
    log: join(folder, 'watcher.log'),
    titles: join(folder, 'titles.jsonl'),
    panes: join(folder, 'panes'),
    servers: join(folder, 'servers'),
    work: join(folder, 'work'),
  };
}

export function makePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}

function baseFolder(env: Environment, variable: string, fallback: string): string {
  const value = env[variable];
  return value && isAbsolute(value) ? value : join(homeFolder(env), fallback);
}

/** Hosts that share a home folder each need a watcher. Host names change with the network, so they will not do. */
function hostKey(): string {
  const id = existsSync('/etc/machine-id') ? readFileSync('/etc/machine-id', 'utf8').trim() : '';
  return id.length === 32 ? id.slice(0, 8) : 'local';
}
