import { existsSync, statSync } from 'node:fs';
import { userInfo } from 'node:os';
import { isAbsolute } from 'node:path';
import { causeOf, UserError } from '../errors.ts';
import { isInPane, multiplexerCatalog } from '../multiplexers/catalog.ts';
import { foldersUpFrom } from '../system/files.ts';
import { assumeInstall, currentInstall, recordedInstall } from '../system/paths.ts';

/** These act on the HOME that they are given. */
const INSTALLERS = new Set(['setup', 'install', 'uninstall']);
/** Shells run these by themselves, and they write nothing. */
const COMPLETERS = new Set(['completions', 'complete']);

/** Runs before each command: finds the user's install, and refuses to work anywhere else. */
export async function checkSurroundings(command: string): Promise<void> {
  leaveDeletedFolder(command);
  if (!INSTALLERS.has(command) && isInPane(process.env) && !recordedInstall()) await usePanesInstall();
  if (COMPLETERS.has(command)) return;
  if (!isAbsolute(currentInstall().home)) throw new UserError('HOME is empty or relative; set it to your home folder');
  refuseRootAsGuest();
}

/** A shell outlives its folder when a git worktree is removed. Only `launch` needs that folder. */
function leaveDeletedFolder(command: string): void {
  try {
    process.cwd();
  } catch (error) {
    if (command === 'launch') throw new UserError(`cannot use the current folder: ${causeOf(error)}`);
    process.chdir('/');
  }
}

/** A project may set its own HOME, as with direnv. The pane's shell still has the user's in its first environment. */
async function usePanesInstall(): Promise<void> {
  const { ancestorsOf, processes } = await import('../system/processes.ts');
  const self = processes.inspect(process.pid);
  const variables = multiplexerCatalog.flatMap((multiplexer) => multiplexer.variables);
  for (const { pid } of self ? ancestorsOf(self) : []) {
    const env = processes.environment(pid);
    if (!env || variables.some((name) => env[name] !== process.env[name])) return;
    const install = recordedInstall(env);
    if (install) return assumeInstall(install);
  }
}

function refuseRootAsGuest(): void {
  if (process.geteuid?.() !== 0) return;
  const { home, config, state, data } = currentInstall();
  const foreign = [home, config, state, data].find(isAnotherUsers);
  if (!foreign) return;
  throw new UserError(
    `this runs as root, but ${foreign} belongs to another user. It would run their agents as root and leave files ` +
      'that lock them out. Run it without sudo, or as root in its own home with `sudo -i`',
  );
}

/** A folder that does not exist yet counts as belonging to the owner of the nearest one above it. */
function isAnotherUsers(folder: string): boolean {
  const folders = foldersUpFrom(folder);
  const owner = statSync(folders.find((path) => existsSync(path)) ?? '/').uid;
  // In a container, root's own home is often a folder of the host's user.
  return owner !== 0 && !folders.includes(userInfo().homedir);
}
