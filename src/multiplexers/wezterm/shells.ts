import type { ShellControl } from '../types.ts';
import type { Cli } from './cli.ts';
import { findPane, listPanes } from './panes.ts';

export function shellControl(cli: Cli): ShellControl {
  async function open(folder: string, workspace: string | undefined, near: string | undefined): Promise<string> {
    const panes = await listPanes(cli);
    const caller = findPane(panes, near ?? '');
    const neighbour = [...(caller ? [caller] : []), ...panes].find(
      (pane) => workspace === undefined || pane.workspace === workspace,
    );
    const place = neighbour
      ? [`--pane-id=${neighbour.pane_id}`]
      : ['--new-window', `--workspace=${workspace ?? 'default'}`];
    return (await cli.run('spawn', ...place, `--cwd=${folder}`)).trim();
  }

  return {
    open: (folder, { workspace, near }) => open(folder, workspace, near),
    type: async (id, line) => void (await cli.run('send-text', '--no-paste', '--pane-id', id, '--', ` ${line}\r`)),
    close: async (id) => void (await cli.run('kill-pane', '--pane-id', id)),
  };
}
