import { redact } from './redact.ts';
import { stripControls } from './text.ts';

export function cleanScreen(raw: string, options: { commands?: readonly string[] } = {}): string {
  const lines = redact(stripControls(raw))
    .split('\n')
    .map((line) => line.replace(/[\u2500-\u259f]/g, '').trim())
    .filter((line, index, all) => line !== '' && line !== all[index - 1]);
  const launch = lines.findLastIndex((line) => options.commands?.some((command) => line.includes(`$ ${command}`)));
  return lines.slice(launch + 1).join('\n');
}

export function hasSubstance(cleanedNewLines: string): boolean {
  return cleanedNewLines.trim().length >= 20;
}
