import type { Environment } from '../../system/environment.ts';
import { tmux } from './index.ts';
import { runScript } from './run.ts';
import { quote, safeText } from './text.ts';

/** Shows text in the status line. It goes through an option, since `display-message` runs formats in its argument. */
export async function showMessage(env: Environment, pane: string, text: string): Promise<void> {
  const address = tmux.locate(env)?.address;
  if (!address) return;
  const script = [
    `set -g @alera_message ${quote(safeText(text))}`,
    `display-message -d 4000 -t ${quote(pane)} '#{@alera_message}'`,
    'set -gu @alera_message',
  ];
  await runScript(address, script.join('\n'));
}
