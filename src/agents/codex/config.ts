import { join } from 'node:path';
import { parse } from 'smol-toml';
import type { Environment } from '../../system/environment.ts';
import { readText } from '../../system/files.ts';
import type { JsonObject } from '../../system/json.ts';
import { homeFolder } from '../../system/paths.ts';

export function configFolder(env: Environment): string {
  return env.CODEX_HOME || join(homeFolder(env), '.codex');
}

export function configFile(env: Environment): string {
  return join(configFolder(env), 'config.toml');
}

/** Empty for a missing file, and undefined for one that is not TOML. */
export function readToml(file: string): JsonObject | undefined {
  try {
    return parse(readText(file), { integersAsBigInt: 'asNeeded' });
  } catch {
    return undefined;
  }
}
