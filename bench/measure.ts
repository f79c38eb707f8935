import { spawn } from 'node:child_process';
import { once } from 'node:events';

export interface Row {
  what: string;
  unit: string;
  ours: number;
  floor?: number;
  /** The most that `ours` may be; absent for a figure with no target. */
  limit?: number;
}

export function percentile(samples: number[], share: number) {
  return samples.toSorted((a, b) => a - b)[Math.min(samples.length - 1, Math.floor(samples.length * share))]!;
}

export const median = (samples: number[]) => percentile(samples, 0.5);

/** Takes turns between the contestants, so that a busy moment costs them alike. */
export async function interleave(runs: number, ...contestants: (() => Promise<number>)[]) {
  const samples = contestants.map((): number[] => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, contestant] of contestants.entries()) samples[index]!.push(await contestant());
  }
  return samples;
}

/** Milliseconds from the spawn until the program has ended and closed its output. */
export async function timed(program: string, args: string[], env: Record<string, string>, input = '') {
  const started = performance.now();
  const child = spawn(program, args, { env, cwd: env.PWD ?? env.HOME });
  child.stdin.on('error', () => undefined).end(input);
  child.stdout.resume();
  let complaint = '';
  child.stderr.on('data', (chunk) => (complaint += chunk));
  const [code] = await once(child, 'close');
  if (code !== 0) throw new Error(`${args.join(' ')} failed: ${complaint}`);
  return performance.now() - started;
}

export function printRow({ what, unit, ours, floor, limit }: Row) {
  const show = (value: number | undefined) => (value === undefined ? '' : `${Number(value.toPrecision(3))} ${unit}`);
  const verdict = limit === undefined ? '' : ours <= limit ? 'met' : 'MISSED';
  console.log(`| ${[what, show(ours), show(floor), show(limit), verdict].join(' | ')} |`);
}
