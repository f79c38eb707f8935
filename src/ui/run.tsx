import { setTimeout as delay } from 'node:timers/promises';
import { render, type Instance } from 'ink';
import { whereabouts } from '../protocol/client.ts';
import type { Feed } from './feed.ts';
import { ListScreen } from './list/screen.tsx';
import type { App, Options, Screen } from './screen.ts';
import { onKeys, type Key } from './terminal/keys.ts';
import { Terminal } from './terminal/terminal.ts';

/** If the watcher takes longer than this to answer, the first frame is drawn without its list. */
const FIRST_FRAME_WAIT_MS = 500;
/** The least time between frames when the watcher pushes changes. A key press is drawn at once. */
const FRAME_GAP_MS = 80;

/** Runs until the user quits, which ends the process. */
export async function runUi(feed: Feed, options: Options): Promise<void> {
  process.stdin.setRawMode(true);
  await Promise.race([feed.loaded, delay(FIRST_FRAME_WAIT_MS)]);
  const ui = new Ui(feed, options);
  ui.start();
  await feed.loaded;
  // Lists agents that were running before the watcher knew this server.
  await feed.client?.request('servers.attach', whereabouts()).catch(() => undefined);
}

class Ui implements App {
  readonly feed: Feed;
  readonly sidebar: boolean;
  readonly installedAgents: Options['installedAgents'];
  readonly #terminal = new Terminal(process.stdout);
  readonly #screens: Screen[] = [];
  #ink: Instance | undefined;
  #heldKeys: Key[] | undefined;
  #timer: NodeJS.Timeout | undefined;
  #dueAt = Infinity;
  #drawnAt = 0;

  constructor(feed: Feed, { sidebar, installedAgents }: Options) {
    this.feed = feed;
    this.sidebar = sidebar;
    this.installedAgents = installedAgents;
  }

  start(): void {
    this.open(new ListScreen(this));
    this.#terminal.open();
    this.#draw();
    this.feed.onChange = () => this.redraw();
    this.#terminal.on('resized', () => this.redrawIn(0));
    process.stdin.on('end', () => this.quit()).on('error', () => this.quit());
    onKeys(process.stdin, (key) => this.#press(key));
  }

  redraw(): void {
    this.redrawIn(Math.max(0, this.#drawnAt + FRAME_GAP_MS - performance.now()));
  }

  redrawIn(milliseconds: number): void {
    const dueAt = performance.now() + milliseconds;
    if (dueAt >= this.#dueAt) return;
    clearTimeout(this.#timer);
    this.#dueAt = dueAt;
    this.#timer = setTimeout(() => this.#draw(), milliseconds);
  }

  holdKeys(work: Promise<unknown>): void {
    const held: Key[] = (this.#heldKeys = []);
    void work.finally(() => {
      this.#heldKeys = undefined;
      for (const key of held) this.#press(key);
      this.redrawIn(0);
    });
  }

  open(screen: Screen): void {
    this.#screens.push(screen);
  }

  back(): void {
    this.#screens.pop();
    if (this.#screens.length === 0) this.quit();
  }

  quit(): void {
    process.exit(0);
  }

  #press(key: Key): void {
    if (key.name === 'ctrl+c') this.quit();
    else if (this.#heldKeys) this.#heldKeys.push(key);
    else this.#screens.at(-1)?.press(key);
    this.redrawIn(0);
  }

  #draw(): void {
    clearTimeout(this.#timer);
    this.#dueAt = Infinity;
    const view = this.#screens.at(-1)?.view({ width: this.#terminal.columns, height: this.#terminal.rows });
    const stdout = this.#terminal as unknown as NodeJS.WriteStream;
    // With `debug`, Ink writes each frame whole and at once, also where it finds a `CI` variable.
    if (this.#ink) this.#ink.rerender(view);
    else this.#ink = render(view, { stdout, debug: true, patchConsole: false, isScreenReaderEnabled: false });
    this.#drawnAt = performance.now();
  }
}
