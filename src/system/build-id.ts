import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../package.ts';

/** Tells builds apart, also those of one version. Each entry point ends with a hash of the code that it loads. */
export function buildId(): string {
  const hash = createHash('sha256');
  for (const entry of ['main.js', 'daemon.js']) hash.update(readFileSync(join(packageRoot, 'dist', entry)));
  return hash.digest('hex').slice(0, 12);
}
