import { createHash } from 'node:crypto';

/** A short opaque key, safe as a file name, from which the parts cannot be read back. */
export function digest(length: number, ...parts: (string | number)[]): string {
  return createHash('sha256').update(parts.join('\0')).digest('hex').slice(0, length);
}
