// Makes docs/ui.svg from the built program: real tmux with an attached client, and stand-ins for the agents.
// With a folder as its argument, it draws more screens and sizes there instead, dark and light.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../src/package.ts';
import { Sandbox } from '../../test/helpers/sandbox.ts';
import { Tmux } from '../../test/helpers/tmux.ts';
import { makeTools } from '../../test/helpers/tools.ts';
import { until } from '../../test/helpers/wait.ts';
import { stageAgents } from './stage.ts';
import { DARK, LIGHT, screenSvg } from './svg.ts';

interface Shot {
  name: string;
  columns: number;
  rows: number;
  /** The command to type in a pane. Without one, the TUI is opened as a popup by its key binding. */
  command?: string;
  keys?: string[];
  /** Text that shows once the screen is ready to be captured. */
  ready: string;
}

const MAIN: Shot = { name: 'ui', columns: 124, rows: 42, keys: ['k'], ready: 'Do you want to proceed?' };
const OTHERS: Shot[] = [
  { ...MAIN, name: 'wide', columns: 200, rows: 40 },
  { ...MAIN, name: 'small', columns: 80, rows: 24, keys: [], ready: 'Jump' },
  { ...MAIN, name: 'search', columns: 80, rows: 24, keys: ['/', 'login'], ready: '/ login' },
  { ...MAIN, name: 'history', columns: 80, rows: 24, keys: ['h'], ready: 'Open' },
  { ...MAIN, name: 'settings', columns: 80, rows: 34, keys: ['s', 't'], ready: ' from command' },
  { ...MAIN, name: 'provider', columns: 80, rows: 24, keys: ['sj', 'Enter'], ready: 'Choose' },
  { name: 'phone', columns: 50, rows: 20, ready: 'Jump' },
  { name: 'phone-settings', columns: 50, rows: 20, keys: ['s'], ready: 'Change' },
  { name: 'sidebar', columns: 28, rows: 36, command: 'ui --sidebar', ready: 'Jump' },
  { name: 'sidebar-settings', columns: 28, rows: 36, command: 'ui --sidebar', keys: ['s'], ready: 'Back' },
  { name: 'sidebar-help', columns: 28, rows: 36, command: 'ui --sidebar', keys: ['?'], ready: 'Back' },
];

const [folder] = process.argv.slice(2);
const removeTools = makeTools();
const sandbox = new Sandbox();
try {
  const { tmux, home } = await stageAgents(sandbox);
  if (folder) mkdirSync(folder, { recursive: true });
  for (const shot of folder ? [MAIN, ...OTHERS] : [MAIN]) {
    const capture = await take(tmux, home, shot);
    const save = (file: string, colours: typeof DARK): void =>
      writeFileSync(file, screenSvg(capture, shot.columns, colours));
    save(join(folder ?? join(packageRoot, 'docs'), `${shot.name}.svg`), DARK);
    if (folder) save(join(folder, `${shot.name}-light.svg`), LIGHT);
  }
} finally {
  await sandbox.dispose();
  removeTools();
}

async function take(tmux: Tmux, home: string, { columns, rows, command, keys, ready }: Shot): Promise<string> {
  const client = await tmux.attach({ columns, rows });
  await tmux.run('switch-client', '-t', home, ';', 'select-window', '-t', home);
  const pane =
    command && (await tmux.run('new-window', '-P', '-F', '#{pane_id}', `${sandbox.managed.launcher} ${command}`));
  if (!command) await client.keys('C-b', 'A');
  const shows = (text: string): Promise<unknown> => until(text, async () => (await client.screen()).includes(text));
  await shows('Help');
  if (keys?.length) await client.keys(...keys);
  await shows(ready);
  const capture = await client.outer.run('capture-pane', '-p', '-e', '-N', '-t', '%0');
  if (pane) await tmux.run('kill-pane', '-t', pane);
  await client.outer.kill();
  await until('the client to go', async () => !(await tmux.run('list-clients')));
  return capture;
}
