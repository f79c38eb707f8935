import { rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { expect } from 'vitest';
import {
  TITLE_CAPABILITY,
  type PastEntry,
  type StyledRow,
  type Tab,
  type TabChanges,
} from '../../src/protocol/types.ts';
import { onLines } from '../../src/protocol/wire.ts';
import { makePrivateFolder } from '../../src/system/paths.ts';
import { CLI, type Sandbox } from '../helpers/sandbox.ts';
import { createScene } from '../helpers/scene.ts';
import type { Tmux } from '../helpers/tmux.ts';
import { until } from '../helpers/wait.ts';

export const CONNECTING = 'Connecting';

let sessions = 0;

/** What a person can do with a screen. */
export function viewer(screen: () => Promise<string>, keys: (...keys: string[]) => Promise<unknown>) {
  const selected = async () => /^.?❯ [◆✓●○·].*/m.exec((await screen()).replace(/^.*?│(?=❯)/gm, ''))?.[0] ?? '';
  return {
    screen,
    keys,
    /** Presses and releases the left button on the first place that shows the text, once the screen is `settled`. */
    async click(text: string, settled = /./) {
      // The screen is blank or scrolled for a moment while the TUI repaints it after a resize.
      const isReady = (now: string) => now.includes(text) && settled.test(now);
      const shown = await until(`"${text}" on screen`, () => screen().then((now) => isReady(now) && now));
      const lines = (shown as string).split('\n');
      const row = lines.findIndex((line) => line.includes(text));
      const report = `\x1b[<0;${lines[row].indexOf(text) + 1};${row + 1}`;
      await keys('-l', `${report}M${report}m`);
    },
    wheel: (steps: number) => keys('-l', `\x1b[<${steps < 0 ? 64 : 65};12;8M`.repeat(Math.abs(steps))),
    shows: (text: string | RegExp) => expect.poll(screen).toMatch(text),
    lacks: (text: string | RegExp) => expect.poll(screen).not.toMatch(text),
    selects: (text: string | RegExp) => expect.poll(selected).toMatch(text),
  };
}

/** The TUI, started from a shell in a session of its own. */
export async function openUi(tmux: Tmux, { columns = 110, rows = 30, args = '', env = '', ready = 'Help' } = {}) {
  const size = ['-x', String(columns), '-y', String(rows)];
  const pane = await tmux.run('new-session', '-d', '-s', `ui${sessions++}`, ...size, '-P', '-F', '#{pane_id}');
  const resize = (x: number, y: number) => tmux.run('resize-window', '-t', pane, '-x', String(x), '-y', String(y));
  await resize(columns, rows);
  await tmux.type(pane, `${env} node ${CLI} ui ${args}; echo "ended $?"`);
  const ui = viewer(
    () => tmux.screen(pane),
    (...keys) => tmux.keys(pane, ...keys),
  );
  await ui.shows(ready);
  // With a slow watcher, the first frame comes before the list.
  if (ready !== CONNECTING) await ui.lacks(CONNECTING);
  return { ...ui, pane, resize, styled: () => tmux.run('capture-pane', '-p', '-e', '-t', pane) };
}

export function tabOf(number: number, fields: Partial<Tab> = {}): Tab {
  return {
    tabId: `server:%${number}`,
    multiplexer: 'tmux',
    server: '/tmp/tmux/default',
    pane: `%${number}`,
    workspace: 'work',
    window: number,
    agent: 'claude',
    project: 'shop',
    branch: null,
    title: `Task ${number}`,
    source: 'generated',
    status: 'idle',
    error: null,
    conversationId: `conversation-${number}`,
    revision: 1,
    state: 'idle',
    stateSince: Date.now(),
    unseen: false,
    activity: null,
    ...fields,
  };
}

/** Speaks the protocol at the sandbox's socket, for lists that the real watcher would be slow to build or would never send. */
export function standInWatcher(
  sandbox: Sandbox,
  tabs: Tab[],
  {
    capabilities = [TITLE_CAPABILITY],
    preview = [] as StyledRow[],
    past = [] as PastEntry[],
    here = null as string | null,
    mayAnswer = Promise.resolve() as Promise<unknown>,
  } = {},
) {
  const clients = new Set<Socket>();
  const requests: { method: string; params?: { tabId?: string } }[] = [];
  const send = (client: Socket, message: object) => client.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const results: Record<string, unknown> = {
    hello: { capabilities, settingsError: null, settings: { enabled: true, showTitlesInSidebar: true } },
    'tabs.subscribe': tabs,
    'history.list': past,
    'tabs.current': { tabId: here },
    'tabs.preview': { rows: preview },
  };
  const server = createServer((client) => {
    clients.add(client.on('error', () => undefined));
    onLines(client, Infinity, async (line) => {
      const { id, method, params } = JSON.parse(line);
      requests.push({ method, params });
      await mayAnswer;
      send(client, { id, result: results[method] ?? null });
      if (method === 'watcher.stop') client.end();
    });
  });
  makePrivateFolder(sandbox.state.folder);
  server.listen(sandbox.state.socket);
  sandbox.onDispose(() => {
    server.close();
    rmSync(sandbox.state.socket, { force: true });
  });
  return {
    requests,
    push(changes: Partial<TabChanges>) {
      for (const client of clients)
        send(client, { method: 'tabs.changed', params: { changed: [], removed: [], ...changes } });
    },
  };
}

export async function attachedScene(config = '') {
  const scene = await createScene({ config });
  const { tmux, titledAgent } = scene;
  const login = await titledAgent('Fix login loop');
  const cart = await titledAgent('Add offline cart');
  const infra = await tmux.run('new-session', '-d', '-s', 'infra', '-P', '-F', '#{pane_id}');
  const database = await titledAgent('Upgrade Postgres', infra);
  const client = await tmux.attach();
  // tmux 3.2a gives a new server's first window 80x24, whatever is asked.
  await client.outer.run('resize-window', '-x', '120', '-y', '40');
  await tmux.run('switch-client', '-t', '%0');
  const isAt = (panes: string) => expect.poll(() => tmux.run('list-clients', '-F', '#{pane_id}')).toBe(panes);
  return { ...scene, login, cart, database, isAt, client, ui: viewer(client.screen, client.keys) };
}
