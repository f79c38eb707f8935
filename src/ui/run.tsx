import { setTimeout as delay } from 'node:timers/promises';
import { render } from 'ink';
import type { ReactElement } from 'react';
import { causeOf } from '../errors.ts';
import { whereabouts } from '../protocol/client.ts';
import { App } from './app.tsx';
import type { Options } from './context.ts';
import { takeScreen } from './terminal/modes.ts';

/** If the watcher takes longer than this to answer, the first frame is drawn without its list. */
const FIRST_FRAME_WAIT_MS = 500;

/** Runs until the user quits, which ends the process. */
export async function runUi(options: Options): Promise<void> {
  const { stdin, stdout } = process;
  const { feed } = options;
  stdin.setRawMode(true);
  await Promise.race([feed.loaded, delay(FIRST_FRAME_WAIT_MS)]);
  takeScreen(stdout);

  const app = (): ReactElement => <App options={options} columns={stdout.columns || 80} rows={stdout.rows || 24} />;
  const ink = render(app(), {
    incrementalRendering: true,
    maxFps: 60,
    patchConsole: false,
    isScreenReaderEnabled: false,
  });
  // Ink draws as soon as it hears of a resize, so the screens get their new size before that.
  stdout.prependListener('resize', () => ink.rerender(app()));
  // Lists agents that were running before the watcher knew this server.
  void feed.loaded.then(() => feed.getState().client?.request('servers.attach', whereabouts())).catch(() => undefined);
  await ink.waitUntilExit().catch((error: unknown) => {
    // The message waits until the shell has its screen back, or it would vanish with ours.
    process.once('exit', () => console.error(`alera-titles: ${causeOf(error)}`));
    process.exit(1);
  });
  process.exit(0);
}
