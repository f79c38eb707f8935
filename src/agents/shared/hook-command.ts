import { expandTilde, quotePath } from '../../system/home-path.ts';

const QUOTED_PATH = String.raw`(?:[^\s'\\]|'[^']*'|\\.)+`;
const CURRENT_FORM = new RegExp(String.raw`^(.*?)test -x (${QUOTED_PATH}) \|\| exit 0; exec \2 ([\w -]+)$`);
/** The command as version 0.1.0 wrote it, with an absolute path. */
const FIRST_FORM = new RegExp(String.raw`^(.*?)test -x (${QUOTED_PATH}) && exec \2 ([\w -]+) \|\| true$`);

interface HookCommand {
  /** What an adapter has put before the command, such as the answer that its agent requires. */
  prefix: string;
  hook: string;
  args: string;
}

/**
 * The command line that an agent runs, in sh, bash, zsh or fish. The test keeps a removed hook from blocking a prompt.
 * `exec` makes the agent the hook's parent, which is how its pane is found. The hook comes last, so that it gets a
 * here-document that an agent appends to the line.
 */
export function hookCommand(hook: string, ...args: string[]): string {
  const path = quotePath(hook);
  return `test -x ${path} || exit 0; exec ${path} ${args.join(' ')}`;
}

/** Whether `found` is our command `wanted`, as any version wrote it on any machine. */
export function isOurCommand(found: string, wanted: string): boolean {
  return matches(found, wanted, (hook, ourHook) => hook === ourHook || hook.endsWith('/alera-titles/hook'));
}

/** Whether `found` is our command `wanted`, as any version wrote it, and leads to this machine's hook. */
export function runsSameHook(found: string, wanted: string): boolean {
  return matches(found, wanted, (hook, ourHook) => hook === ourHook);
}

export function hasCurrentWording(command: string): boolean {
  return CURRENT_FORM.test(command);
}

/** A user's own command may run our hook too, so everything but the hook's path must be equal. */
function matches(found: string, wanted: string, acceptsHook: (hook: string, ourHook: string) => boolean): boolean {
  const [theirs, ours] = [found, wanted].map(parse);
  if (!theirs || !ours) return false;
  return theirs.prefix === ours.prefix && theirs.args === ours.args && acceptsHook(theirs.hook, ours.hook);
}

function parse(command: string): HookCommand | undefined {
  const [, prefix = '', path, args = ''] = CURRENT_FORM.exec(command) ?? FIRST_FORM.exec(command) ?? [];
  if (!path) return undefined;
  return { prefix, hook: expandTilde(path.replace(/'([^']*)'|\\(.)/g, '$1$2')), args };
}
