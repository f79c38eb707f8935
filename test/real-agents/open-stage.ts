import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { shellQuote } from '../../src/text/shell-quote.ts';
import type { Sandbox } from '../helpers/sandbox.ts';
import { Tmux } from '../helpers/tmux.ts';
import { until } from '../helpers/wait.ts';
import { seesProc } from '../helpers/without-proc.ts';
import { Model } from './model.ts';
import { folderOf, isOffline, NEWER_NODE, type RealCli } from './real-cli.ts';

/** Agents are slow to start on a busy machine. A shorter `PATIENCE` makes a failing test end sooner. */
const SLOW = Number(process.env.PATIENCE ?? 120_000);
/** Codex and Gemini take an Enter that follows the text sooner than this for a line break, and show no sign of it. */
const PASTE_WINDOW_MS = 200;

/** Copilot keeps the key of a custom provider from its hooks, so without /proc only the shell hook can hand it over. */
export const needsShellHook = (cli: RealCli) => !seesProc && cli.agent === 'copilot';

/** Puts the agent on the sandbox's PATH, with a Node that is new enough for it. */
export function linkProgram(sandbox: Sandbox, cli: RealCli) {
  const node = join(sandbox.bin, 'node');
  if (existsSync(NEWER_NODE) && !existsSync(node)) symlinkSync(join(NEWER_NODE, 'bin/node'), node);
  symlinkSync(join(folderOf(cli), 'node_modules', cli.program), join(sandbox.bin, cli.command));
}

/** Real agent CLIs with our hooks installed, real tmux and a stand-in model. The first hook starts the watcher. */
export async function openStage(sandbox: Sandbox, clis: RealCli[]) {
  if (!isOffline()) throw new Error('Agents run only in a loopback-only namespace: use `npm run test:agents`.');

  const model = await Model.start(sandbox);
  for (const cli of clis) {
    linkProgram(sandbox, cli);
    Object.assign(sandbox.env, cli.configure(sandbox, model));
    const { exitCode, stderr } = await sandbox.cli(['install', cli.agent]);
    if (exitCode !== 0) throw new Error(stderr);
  }
  const tmux = await Tmux.start(sandbox);

  /** Fails with the screen, which usually says why. */
  async function waitFor<T>(pane: string, what: string, check: () => T | Promise<T>) {
    try {
      return await until(what, check, SLOW);
    } catch (error) {
      throw new Error(`${(error as Error).message}\n${await tmux.screen(pane)}\n${sandbox.log()}`);
    }
  }
  const shows = (pane: string, text: RegExp) =>
    waitFor(pane, String(text), async () => text.test(await tmux.screen(pane)));
  const named = (pane: string, name: string) =>
    waitFor(pane, `the name "${name}"`, async () => (await tmux.windowName(pane)) === name);
  const tab = async (pane: string) => (await sandbox.tabs()).find((listed) => listed.pane === pane);

  async function launch(cli: RealCli, { args = [] as string[], env = {} as Record<string, string>, pane = '' } = {}) {
    pane ||= await tmux.newWindow();
    const withVariables = ['env', ...Object.entries(env).map((pair) => pair.join('='))];
    const type = (...words: string[]) => tmux.type(pane, `clear; ${words.map(shellQuote).join(' ')}`);
    if (needsShellHook(cli)) {
      await sandbox.cli(['install', 'bash']);
      await type('exec', ...withVariables, 'bash');
      await waitFor(pane, 'bash', async () => (await tmux.format(pane, '#{pane_current_command}')) === 'bash');
      await tmux.type(pane, [cli.command, ...args].map(shellQuote).join(' '));
    } else {
      await type(...withVariables, cli.command, ...args);
    }
    await shows(pane, cli.ready);
    return pane;
  }

  /** Enter comes only once the text shows, since an input box takes both at once for a paste. */
  async function submit(pane: string, text: string) {
    const count = async () => (await tmux.screen(pane)).split(text.slice(-30)).length;
    const before = await count();
    await tmux.keys(pane, '-l', '--', text);
    await waitFor(pane, 'the typed text', async () => (await count()) > before);
    await delay(PASTE_WINDOW_MS);
    await tmux.keys(pane, 'Enter');
  }

  /** Submits a prompt and waits for the end of the turn. */
  async function ask(pane: string, prompt: string) {
    await submit(pane, prompt);
    await waitFor(pane, 'the turn to end', async () => model.heard(prompt) && (await tab(pane))?.state === 'idle');
  }

  return { sandbox, model, tmux, waitFor, shows, named, tab, launch, submit, ask };
}
