import { execFileSync } from 'node:child_process';
import { createReadStream, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { packageRoot } from '../src/paths.ts';
import { shellQuote } from '../src/shell-quote.ts';
import { FakeAgent } from '../test/helpers/fake-agent.ts';
import { CLI } from '../test/helpers/sandbox.ts';
import type { Tmux } from '../test/helpers/tmux.ts';

const RUNS = 15;
const FEWEST_AGENTS = 20;
const TIMEOUT_MS = 20_000;

const MINIMAL_INK = `
import { render, Text } from 'ink';
import { createElement } from 'react';
render(createElement(Text, null, 'one line of Ink'));
setInterval(() => {}, 1000);`;

/**
 * Median milliseconds from `exec` in a pane until tmux has a frame: of stock Ink with one line of text, and of
 * `ui` with its rows. The runs alternate. Agents are added if the watcher lists fewer than twenty.
 */
export async function firstFrame(tmux: Tmux): Promise<{ floor: number; ours: number }> {
  await fillList(tmux);
  const minimal = await bundleMinimalInk(tmux.sandbox.root);
  const floor: number[] = [];
  const ours: number[] = [];
  for (let run = 0; run <= RUNS; run++) {
    floor.push(await timeFrame(tmux, [minimal], /one line of Ink/));
    ours.push(await timeFrame(tmux, [CLI, 'ui'], /❯.*Jump.*Help/s));
  }
  // The first of each warms the file cache.
  return { floor: median(floor.slice(1)), ours: median(ours.slice(1)) };
}

async function fillList(tmux: Tmux): Promise<void> {
  await tmux.sandbox.watch(tmux.env());
  const client = await tmux.sandbox.client();
  for (let count = (await tmux.sandbox.tabs()).length; count < FEWEST_AGENTS; count++) {
    const agent = await FakeAgent.launch(tmux, await tmux.newWindow());
    await agent.start();
    const { tabId } = await client.request('tabs.find', { env: tmux.env(agent.pane) });
    await client.request('aiText.agentTitle.rename', { tabId, title: `Fix login redirect loop ${count}` });
  }
}

async function bundleMinimalInk(folder: string): Promise<string> {
  const outfile = join(folder, 'minimal-ink.mjs');
  await build({
    stdin: { contents: MINIMAL_INK, resolveDir: packageRoot },
    outfile,
    bundle: true,
    minify: true,
    platform: 'node',
    format: 'esm',
    define: { 'process.env.NODE_ENV': '"production"' },
    // Any module will do for the developer tools, which never load.
    alias: { 'react-devtools-core': 'react' },
    banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
  });
  return outfile;
}

/** The pane's output is piped to us, so nothing polls while the program starts. */
async function timeFrame(tmux: Tmux, args: string[], frame: RegExp): Promise<number> {
  const pipe = join(mkdtempSync(join(tmux.sandbox.root, 'frame-')), 'output');
  execFileSync('mkfifo', [pipe]);
  const pane = await tmux.newWindow(
    `read _; printf start; exec ${[process.execPath, ...args].map(shellQuote).join(' ')}`,
  );
  try {
    await tmux.run('pipe-pane', '-t', pane, `exec cat >${shellQuote(pipe)}`, ';', 'send-keys', '-t', pane, 'Enter');
    let output = '';
    let started: number | undefined;
    for await (const chunk of createReadStream(pipe, { encoding: 'utf8', signal: AbortSignal.timeout(TIMEOUT_MS) })) {
      output += chunk;
      if (output.includes('start')) started ??= performance.now();
      if (started && frame.test(output)) return performance.now() - started;
    }
    throw new Error(`The program ended without a frame: ${output}`);
  } finally {
    await tmux.run('kill-pane', '-t', pane).catch(() => undefined);
  }
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;
}
