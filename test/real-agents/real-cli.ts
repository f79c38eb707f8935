import { readdirSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { packageRoot } from '../../src/package.ts';
import type { Sandbox } from '../helpers/sandbox.ts';
import type { Model } from './model.ts';

/** One pinned agent CLI. Each file in `clis/` exports one as its default. */
export interface RealCli {
  /** The agent's name in alera-titles. */
  agent: string;
  command: string;
  package: string;
  version: string;
  /** The program's path below `node_modules`. Install scripts do not run, so native ones are named directly. */
  program: string;
  /** Writes its offline configuration, with telemetry and updates off, and returns the variables that it needs. */
  configure(sandbox: Sandbox, model: Model): Record<string, string>;
  /** On screen once it takes input. */
  ready: RegExp;
}

const CACHE = process.env.ALERA_TEST_AGENTS ?? join(packageRoot, 'node_modules/.cache/alera-agents');

/** Holds a newer Node where the one in use is too old for some agents. */
export const NEWER_NODE = join(CACHE, 'node');

export function isOffline() {
  return Object.values(networkInterfaces())
    .flat()
    .every((address) => address?.internal);
}

export function folderOf(cli: RealCli) {
  return join(CACHE, `${cli.package.replace(/\W+/g, '-')}-${cli.version}`);
}

export async function allClis(): Promise<RealCli[]> {
  const folder = new URL('clis/', import.meta.url);
  return Promise.all(readdirSync(folder).map(async (file) => (await import(new URL(file, folder).href)).default));
}
