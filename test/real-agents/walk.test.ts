import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { walk, type Manner } from './walk.ts';

const folder = new URL('manners/', import.meta.url);
const LONG_WALKS = ['claude', 'codex'];

test.each(readdirSync(folder).map((file) => file.replace('.ts', '')))(
  'on a random walk through %s, state and title agree with its screen',
  { timeout: 1_800_000 },
  async (name) => {
    const manner: Manner = (await import(new URL(`${name}.ts`, folder).href)).default;
    const steps = Number(process.env.STEPS ?? (LONG_WALKS.includes(name) ? 200 : 50));
    const recording = process.env.RECORD && `test/fixtures/recordings/${name}/walk.ndjson`;
    const { made, delays, log, titleCalls, conversations } = await walk(manner, steps, recording);
    const p95 = delays.toSorted((a, b) => a - b)[Math.floor(delays.length * 0.95)]!;
    console.log(`${name}: ${delays.length} steps, p95 delay ${Math.round(p95)} ms`, made);
    expect(titleCalls).toBe(conversations);
    expect(log).toBe('');
  },
);
