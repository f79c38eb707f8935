import { tmux as kind } from '../../../src/multiplexers/tmux/index.ts';
import { createSandbox } from '../../helpers/scene.ts';
import { Tmux } from '../../helpers/tmux.ts';

/** Our side of a real tmux server, with no watcher. */
export async function openTmux(config = '') {
  const sandbox = createSandbox();
  const tmux = await Tmux.start(sandbox, { config });
  const server = kind.open(kind.locate(tmux.env())!.address, {
    folder: sandbox.root,
    launcher: sandbox.managed.launcher,
  });
  await server.prepare();
  const show = (pane: string, title: string | null, holdPaneTitle = false) =>
    server.show(new Map([[pane, { title, name: title, state: title && 'idle', holdPaneTitle }]]));
  return { sandbox, tmux, server, show };
}
