import { parseValue, showValue } from '../../settings/validate.ts';
import { plain } from '../../text/plain.ts';
import type { Span } from '../parts/line.tsx';
import { theme } from '../theme.ts';

/** Stands for a line break while a value is edited on one line. */
const BREAK = '↵';

export function toEditable(value: unknown): string {
  return plain((Array.isArray(value) ? value.join(' ') : showValue(value)).replace(/\r?\n/g, BREAK));
}

/** Throws a `UserError` that names the setting's rule. */
export function fromEditable(key: string, text: string): unknown {
  return parseValue(key, text.replaceAll(BREAK, '\n'));
}

export function valueSpan(value: unknown): Span {
  if (typeof value === 'boolean') return value ? ['● on', theme.good] : ['○ off', theme.faint];
  const text = toEditable(value);
  return text === '' || text === '{}' ? ['not set', theme.faint] : [text];
}
