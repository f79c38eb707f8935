import { existsSync } from 'node:fs';

/**
 * The folder in which `proc`, `ps` and `lsof` are looked for. It is empty but in tests, which name a folder with no
 * `proc` and so take the route that macOS takes. An install remembers it for its hook and its watcher.
 */
export const SYSTEM_ROOT: string = process.env.ALERA_TITLES_SYSTEM_ROOT ?? '';

export const PROC: string = `${SYSTEM_ROOT}/proc`;

export const hasProc: boolean = existsSync(`${PROC}/self/stat`);

/** The PATH for the system's own tools. */
export const SYSTEM_PATH: string = ['/bin', '/usr/bin', '/usr/sbin'].map((folder) => SYSTEM_ROOT + folder).join(':');
