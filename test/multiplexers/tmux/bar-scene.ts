import { expect } from 'vitest';
import { createScene } from '../../helpers/scene.ts';

/** Everything here is read from the status line of a real attached client. */
export async function barScene(config = '', columns = 160) {
  const scene = await createScene({ config: `set -g status-right 12:00\n${config}` });
  const client = await scene.tmux.attach({ columns, rows: 12 });
  const bar = async () => (await client.screen()).split('\n').at(-1)!;
  const shows = (text: string | RegExp) => expect.poll(bar).toMatch(text);
  const inWindow = async (title: string, ...args: string[]) =>
    scene.titledAgent(title, await scene.tmux.newWindow(...args));
  return { ...scene, client, bar, shows, inWindow };
}

export const both = (format: string) =>
  ['', 'current-'].map((kind) => `setw -g window-status-${kind}format '${format}'`).join('\n');
