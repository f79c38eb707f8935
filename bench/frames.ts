import { execFileSync } from 'node:child_process';
import { on } from 'node:events';
import { createReadStream, createWriteStream, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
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

const KEYS = 5;
/** Longer than Ink's pause between two frames, and than a preview takes to arrive. */
const KEY_GAP_MS = 150;

/** A plain list that fills the screen, and whose marker moves with a key. */
const MINIMAL_INK = `
import { Box, render, Text, useInput } from 'ink';
import { createElement, useState } from 'react';
const rows = Array.from({ length: Number(process.argv[2]) }, (_, n) => 'working  claude  Fix the login redirect loop ' + n + '  project  now');
function List() {
  const [at, setAt] = useState(0);
  useInput((input) => setAt((before) => before + (input === 'j' ? 1 : -1)));
  const shown = rows.slice(0, process.stdout.rows - 2).map((row, n) => createElement(Text, { key: n, inverse: n === at }, (n === at ? '❯ ' : '  ') + row));
  return createElement(Box, { flexDirection: 'column' }, ...shown, createElement(Text, null, 'Jump Help'));
}
render(createElement(List));`;

interface Times {
  first: number;
  keys: number[];
}

/**
 * Median milliseconds until tmux has a frame, from `exec` in a pane and from a key that moves the selection: of stock Ink
 * with a plain list, and of `ui`. The runs alternate.
 */
export async function* frames(rig: Rig, panes: number): AsyncGenerator<Row> {
  const { tmux } = rig;
  // The busy pane has an agent only if another part has run before.
  await rig.begin(rig.busy);
  await rig.settle();
  const minimal = await bundleMinimalInk(tmux.sandbox.root);
  const keys = panes > 1 ? KEYS : 0;
  const floor: Times[] = [];
  const ours: Times[] = [];
  for (let run = 0; run <= RUNS; run++) {
    floor.push(await timeFrames(tmux, [minimal, String(panes)], keys));
    ours.push(await timeFrames(tmux, [CLI, 'ui'], keys));
  }
  const row = (what: string, pick: (times: Times) => number | number[]): Row => {
    // The first run of each program only warms the file cache, so it is not counted.
    const typical = (runs: Times[]): number => median(runs.slice(1).flatMap(pick));
    return {
      what: `${what}: ${plural(panes, 'pane')}`,
      unit: 'ms',
      ours: typical(ours),
      floor: typical(floor),
      limit: 1.5 * typical(floor),
    };
  };
  yield row('First TUI frame', (times) => times.first);
  if (keys > 0) yield row('A key to its TUI frame', (times) => times.keys);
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
async function timeFrames(tmux: Tmux, args: string[], keys: number): Promise<Times> {
  const pipe = join(mkdtempSync(join(tmux.sandbox.root, 'frame-')), 'output');
  const keyPipe = `${pipe}-keys`;
  execFileSync('mkfifo', [pipe, keyPipe]);
  const keyboard = createWriteStream(keyPipe);
  const pane = await tmux.newWindow(
    `read _; printf start; exec ${[process.execPath, ...args].map(shellQuote).join(' ')}`,
  );
  const output = createReadStream(pipe, { encoding: 'utf8' });
  /** The moment at which the output from now on matches. */
  const timeOf = async (pattern: RegExp): Promise<number> => {
    let text = '';
    for await (const [chunk] of on(output, 'data', { close: ['end'], signal: AbortSignal.timeout(TIMEOUT_MS) })) {
      text += chunk;
      if (pattern.test(text)) return performance.now();
    }
    throw new Error(`The program ended without a frame: ${text}`);
  };
  try {
    // Keys go in through the pipe too, so that no start of a tmux client is timed.
    await tmux.run('pipe-pane', '-IO', '-t', pane, `cat <${shellQuote(keyPipe)} & exec cat >${shellQuote(pipe)}`);
    keyboard.write('\r');
    const [started, drawn] = await Promise.all([timeOf(/start/), timeOf(/❯.*Jump.*Help/s)]);
    const times: Times = { first: drawn - started, keys: [] };
    for (let key = 0; key < keys; key++) {
      await delay(KEY_GAP_MS);
      const pressed = performance.now();
      keyboard.write('j');
      times.keys.push((await timeOf(/❯/)) - pressed);
    }
    return times;
  } finally {
    keyboard.end();
    output.destroy();
    await tmux.run('kill-pane', '-t', pane).catch(() => undefined);
  }
}
