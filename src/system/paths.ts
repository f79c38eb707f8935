import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import type { Environment } from './environment.ts';
import { isSameFile } from './files.ts';
import { readInstallRecord, readLauncher, type Install } from './install-record.ts';

/** The variables that an install remembers for its watcher. None of them holds credentials. */
const REMEMBERED_VARIABLE =
  /^(PATH|HOME|USER|LOGNAME|SHELL|TZ|LANG|LC_\w+|XDG_\w+|NODE_EXTRA_CA_CERTS|ALERA_TITLES_SYSTEM_ROOT)$/;

let assumed: Install | undefined;

export function homeFolder(env: Environment = process.env): string {
  return env.HOME || homedir();
}

export function configHome(env: Environment = process.env): string {
  return baseFolder(env, 'XDG_CONFIG_HOME', '.config');
}

export function stateHome(env: Environment = process.env): string {
  return baseFolder(env, 'XDG_STATE_HOME', '.local/state');
}

export function usualDataHome(home: string): string {
  return join(home, '.local/share');
}

/** Our folder inside one of the three base folders. */
export function ownFolder(base: string): string {
  return join(base, 'alera-titles');
}

/** The install that all our own paths follow. Only where there is none yet do the caller's variables decide. */
export function currentInstall(env: Environment = process.env): Install {
  return assumed ?? recordedInstall(env) ?? installFrom(env);
}

/** Makes this process go by the given install, or with undefined by the recorded one again. */
export function assumeInstall(install: Install | undefined): void {
  assumed = install;
}

/** The install that `setup` would make in this environment. */
export function installFrom(env: Environment): Install {
  const home = homeFolder(env);
  const remembered = Object.entries(env).filter(([name]) => REMEMBERED_VARIABLE.test(name));
  const variables = { ...(Object.fromEntries(remembered) as Record<string, string>), HOME: home };
  const folders = { config: configHome(env), state: stateHome(env), data: dataHome(env) };
  return { home, ...folders, node: process.execPath, variables, links: [] };
}

export function recordedInstall(env: Environment = process.env): Install | undefined {
  const home = homeFolder(env);
  const [usual, named] = [usualDataHome(home), dataHome(env)];
  const find = (data: string, read: typeof readLauncher): Install | undefined => {
    const install = read(ownFolder(data), home);
    if (!install || install.data === data || isSameFile(ownFolder(install.data), ownFolder(data))) return install;
    // The user has moved the data folder by hand. A record that came with a copy of another home is not ours.
    return install.home === home ? { ...install, data } : undefined;
  };
  // Version 0.1.0 left a launcher in the data folder of any command, but install receipts only in the user's own.
  const oldest = (): string => (existsSync(join(ownFolder(named), 'installed')) ? named : usual);
  return (
    find(usual, readInstallRecord) ??
    find(named, readInstallRecord) ??
    find(oldest(), readLauncher) ??
    find(named, readLauncher)
  );
}

/** The install's Node, unless a version manager has removed it since. A project's own Node must not replace it. */
export function nodeOf({ node }: Install): string {
  return existsSync(node) ? node : process.execPath;
}

export function settingsFile(env: Environment = process.env): string {
  return settingsFileOf(currentInstall(env));
}

export function settingsFileOf({ config }: Install): string {
  return join(ownFolder(config), 'config.json');
}

export interface ManagedPaths {
  folder: string;
  hook: string;
  launcher: string;
  /** Holds an empty file for each uninstalled agent, so that the shell hook does not title that agent either. */
  leftOut: string;
  /** It is code, so it stays out of the state folder, to which a sandboxed agent may be allowed to write. */
  codeCache: string;
}

/** Files that other programs run. Their paths outlive an upgrade of Node or of this package. */
export function managedPaths(env: Environment = process.env): ManagedPaths {
  const folder = ownFolder(currentInstall(env).data);
  return {
    folder,
    hook: join(folder, 'hook'),
    launcher: join(folder, 'launcher'),
    leftOut: join(folder, 'left-out'),
    codeCache: join(folder, 'code-cache'),
  };
}

export type StatePaths = Record<
  | 'folder'
  | 'inbox'
  | 'socket'
  | 'pid'
  | 'identity'
  | 'stopped'
  | 'log'
  | 'titles'
  | 'history'
  | 'panes'
  | 'servers'
  | 'work'
  | 'loans',
  string
>;

export function statePaths(env: Environment = process.env): StatePaths {
  return statePathsOf(currentInstall(env));
}

/** The files that hold the user's lasting data. The rest of the state folder is about what runs now. */
export const JOURNALS = ['titles', 'history'] as const;

/** `shell-hooks/hook.sh` repeats the names of the folder, the inbox, `loans`, `pid`, `identity` and `stopped`. */
export function statePathsOf({ state }: Install): StatePaths {
  const folder = join(ownFolder(state), hostKey());
  // Every command comes here several times, and `join` would normalise the folder again for each name.
  return {
    folder,
    inbox: `${folder}/inbox`,
    socket: `${folder}/socket`,
    pid: `${folder}/watcher.pid`,
    // Two lines: when the watcher started, and its pid namespace.
    identity: `${folder}/watcher.identity`,
    stopped: `${folder}/stopped`,
    log: `${folder}/watcher.log`,
    titles: `${folder}/titles.jsonl`,
    history: `${folder}/history.jsonl`,
    panes: `${folder}/panes`,
    servers: `${folder}/servers`,
    work: `${folder}/work`,
    loans: `${folder}/loans`,
  };
}

export function makePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}

function dataHome(env: Environment): string {
  return baseFolder(env, 'XDG_DATA_HOME', '.local/share');
}

function baseFolder(env: Environment, variable: string, fallback: string): string {
  const value = env[variable];
  return value && isAbsolute(value) ? value : join(homeFolder(env), fallback);
}

/** Hosts that share a home folder each need a watcher. We use the machine id, as a host name changes with the network. */
function hostKey(): string {
  const id = existsSync('/etc/machine-id') ? readFileSync('/etc/machine-id', 'utf8').trim() : '';
  return id.length === 32 ? id.slice(0, 8) : 'local';
}
