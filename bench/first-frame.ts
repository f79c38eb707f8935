import { execFileSync } from 'node:child_process';
import { createReadStream, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { packageRoot } from '../src/package.ts';
import { shellQuote } from '../src/text/shell-quote.ts';
import { plural } from '../src/ui/text.ts';
import { CLI } from '../test/helpers/sandbox.ts';
import type { Tmux } from '../test/helpers/tmux.ts';
import { median, type Row } from './measure.ts';
import type { Rig } from './rig.ts';

const RUNS = 15;
const TIMEOUT_MS = 20_000;

const MINIMAL_INK = `
import { render, Text } from 'ink';
import { createElement } from 'react';
render(createElement(Text, null, 'one line of Ink'));
setInterval(() => {}, 1000);`;

/**
 * Median milliseconds from `exec` in a pane until tmux has a frame: of stock Ink with one line of text, and of
 * `ui` with its rows. The runs alternate.
 */
export async function* firstFrame({ tmux }: Rig, panes: number): AsyncGenerator<Row> {
  const minimal = await bundleMinimalInk(tmux.sandbox.root);
  const floor: number[] = [];
  const ours: number[] = [];
  for (let run = 0; run <= RUNS; run++) {
    floor.push(await timeFrame(tmux, [minimal], /one line of Ink/));
    ours.push(await timeFrame(tmux, [CLI, 'ui'], /❯.*Jump.*Help/s));
  }
  // The first run of each program only warms the file cache, so it is not counted.
  const typical = median(floor.slice(1));
  yield {
    what: `First TUI frame: ${plural(panes, 'pane')}`,
    unit: 'ms',
    ours: median(ours.slice(1)),
    floor: typical,
    limit: 1.5 * typical,
  };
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
    // Ink's developer tools never load, but their import must resolve to some module.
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
