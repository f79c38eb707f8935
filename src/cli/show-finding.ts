import type { Finding } from '../findings.ts';
import { paint } from './terminal.ts';

const COLOURS = { ok: 'green', note: 'yellow', problem: 'red' } as const;

export function showFinding({ level, subject, message, fix }: Finding): string {
  const line = `${paint(COLOURS[level], level.padEnd(8))}${paint('bold', subject)}: ${message}`;
  return fix ? `${line}\n        -> ${fix}` : line;
}
