// Usage: npm run bench [-- PART… [PANES…]], such as `-- latency commands 50`. With no arguments, everything.
import { cpus } from 'node:os';
import { execa } from 'execa';
import { makeTools } from '../test/helpers/tools.ts';
import { seesProc } from '../test/helpers/without-proc.ts';
import { agentsAtWork, silentChange } from './at-work.ts';
import { commands } from './commands.ts';
import { frames } from './frames.ts';
import { history } from './history.ts';
import { idle, idleWithNoAgent } from './idle.ts';
import { coldStart, firstContact, latency } from './latency.ts';
import { printRow, type Row } from './measure.ts';
import { modelCalls, requestSize } from './model-use.ts';
import { realClis } from './real-clis.ts';
import { Rig } from './rig.ts';
import { shellHook } from './shell-hook.ts';

interface Part {
  name: string;
  measure(rig: Rig, panes: number): AsyncGenerator<Row>;
  /** The part runs only at this number of panes. */
  at?: number;
  /** The part changes the panes too much to share them with others. */
  alone?: boolean;
}

/** The order matters: the idle figures come late, so that they are taken from a watcher that has already done work. */
const PARTS: Part[] = [
  { name: 'model', measure: modelCalls, at: 1 },
  { name: 'model', measure: requestSize, at: 1 },
  { name: 'clis', measure: realClis, at: 1 },
  { name: 'latency', measure: latency },
  { name: 'latency', measure: firstContact },
  { name: 'state', measure: silentChange, at: 1 },
  { name: 'commands', measure: commands },
  { name: 'tui', measure: frames },
  { name: 'shell', measure: shellHook, at: 1 },
  { name: 'idle', measure: idle },
  { name: 'cold', measure: coldStart, at: 1 },
  { name: 'idle', measure: idleWithNoAgent, at: 1 },
  { name: 'history', measure: history, at: 500, alone: true },
  { name: 'work', measure: agentsAtWork, at: 1, alone: true },
];

const words = process.argv.slice(2);
const names = words.filter((word) => Number.isNaN(Number(word)));
const sizes = words.map(Number).filter((size) => size > 0);
const unknown = names.find((name) => !PARTS.some((part) => part.name === name));
if (unknown) throw new Error(`No part "${unknown}". Parts: ${[...new Set(PARTS.map(({ name }) => name))].join(', ')}`);

console.log(
  `${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}, ${(await execa`tmux -V`).stdout}, ${seesProc ? 'with' : 'without'} /proc\n`,
);
console.log('| What | Ours | Floor | Target | |\n|---|---|---|---|---|');
const removeTools = makeTools();
try {
  for (const panes of sizes.length > 0 ? sizes : [1, 50, 500]) {
    const parts = PARTS.filter(({ name, at = panes }) => at === panes && (names.length === 0 || names.includes(name)));
    await runInOneRig(
      parts.filter(({ alone }) => !alone),
      panes,
    );
    for (const part of parts.filter(({ alone }) => alone)) await runInOneRig([part], panes);
  }
} finally {
  removeTools();
}

async function runInOneRig(parts: Part[], panes: number) {
  if (parts.length === 0) return;
  const rig = await Rig.start(panes);
  try {
    for (const { measure } of parts) for await (const row of measure(rig, panes)) printRow(row);
  } finally {
    await rig.sandbox.dispose();
  }
}
