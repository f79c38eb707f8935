import type { PaneInfo, ShellControl } from '../types.ts';
import { TmuxError, type Scripts } from './run.ts';
import { quote } from './text.ts';

/** tmux-resurrect sets this option when it loads. */
export const HAS_RESURRECT = '#{@resurrect-restore-script-path}';

/** For the `pane-exited` hook, which `kill-pane` and its like do not fire. The list keeps some 400 ids, newest first. */
export const NOTE_EXITED_PANE = `set -gF @alera_exited '#{hook_pane} #{=2000:@alera_exited}'`;

const ORDER = '#{S:#{W:#{window_index}#{P:#{pane_id}} }}';

/** Runs the command if any pane has another place than at the last call. */
export function ifPanesHaveMoved(command: string): string {
  return `if -F '#{!=:${ORDER},#{@alera_order}}' { set -gF @alera_order '${ORDER}' ; ${command} }`;
}

const PANE_ID_LINE = /^(%\d+)\n/m;

interface Server extends Scripts {
  panes(): Promise<PaneInfo[]>;
}

export function shellControl({ run, inPane, panes }: Server): ShellControl {
  async function open(folder: string, workspace: string | undefined, near: string | undefined): Promise<string> {
    const options = `-d -P -F '#{pane_id}' -c ${unexpanded(folder)}`;
    const session = await sessionFor(workspace, near);
    // tmux shows `\` and `$` in a session's name with a backslash before them, and would add another.
    const name = workspace?.replace(/\\([\\$])/g, '$1') ?? 'agents';
    const command = session ? `new-window -t '${session}:'` : `new-session -s ${unexpanded(name)}`;
    // A hook of the user's may go on to ask for the window's name, and wait for it.
    const id = PANE_ID_LINE.exec(await run(`${command} ${options}`, PANE_ID_LINE))?.[1];
    if (!id) throw new TmuxError('tmux opened no window');
    return id;
  }

  /** Undefined if the session has to be made. */
  async function sessionFor(workspace: string | undefined, near: string | undefined): Promise<string | undefined> {
    if (workspace === undefined) return sessionOf(near);
    const named = await sessionNamed(workspace);
    if (named) return named;
    const endsDetachedSessions = /^(on|keep-group)$/m.test(await run('show -gv destroy-unattached'));
    return endsDetachedSessions ? sessionOf(near) : undefined;
  }

  async function sessionOf(pane: string | undefined): Promise<string> {
    return (await run(`display -p ${pane ? `-t ${quote(pane)} ` : ''}'#{session_id}'`)).trim();
  }

  async function sessionNamed(name: string): Promise<string | undefined> {
    const rows = (await run(`list-sessions -F '#{session_id} #{session_name}'`)).split('\n');
    // A WezTerm workspace may have characters that tmux replaces.
    const names = [name, name.replace(/[.:]/g, '_')];
    return rows.find((row) => names.includes(row.slice(row.indexOf(' ') + 1)))?.split(' ')[0];
  }

  return {
    open: (folder, { workspace, near }) => open(folder, workspace, near),

    async type(id, line) {
      const keys = `copy-mode -q -t ${id} ; send-keys -t ${id} C-e C-u ; send-keys -t ${id} -l -- ${quote(` ${line}\r`)}`;
      // Synchronized panes would all get the keys.
      const alone = `set -p -t ${id} synchronize-panes off ; ${keys} ; set -pu -t ${id} synchronize-panes`;
      await run(inPane(id, `if -F -t ${id} '#{pane_synchronized}' { ${alone} } { ${keys} }`));
    },

    close: async (id) => void (await run(inPane(id, `kill-pane -t ${id}`))),

    exitedPanes: async () => (await run('show -gqv @alera_exited')).match(/%\d+(?= )/g) ?? [],

    restoredPanes: async () => ((await run(`display -p '${HAS_RESURRECT}'`)).trim() ? panes() : []),
  };
}

/** For the arguments in which tmux expands formats. */
function unexpanded(text: string): string {
  return quote(text.replaceAll('#', '##'));
}
