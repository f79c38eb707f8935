import which from 'which';
import type { Environment } from './environment.ts';

export function findProgram(name: string, env: Environment): string | undefined {
  return which.sync(name, { path: env.PATH ?? '/usr/bin:/bin', nothrow: true }) ?? undefined;
}
