import { basename, join } from 'node:path';
import { parse } from 'smol-toml';
import type { Environment } from '../../system/environment.ts';
import { readText } from '../../system/files.ts';
import { isObject, type JsonObject } from '../../system/json.ts';
import { homeFolder } from '../../system/paths.ts';
import { optionValues } from '../shared/arguments.ts';

export function configFolder(env: Environment): string {
  return env.CODEX_HOME || join(homeFolder(env), '.codex');
}

export function configFile(env: Environment): string {
  return join(configFolder(env), 'config.toml');
}

/** Empty for a missing file, and undefined for one that is not TOML. */
export function readToml(file: string): JsonObject | undefined {
  try {
    return parseToml(readText(file));
  } catch {
    return undefined;
  }
}

export function parseToml(text: string): JsonObject | undefined {
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' });
  } catch {
    return undefined;
  }
}

/** Codex's settings files. A later one overrides an earlier one. */
export function configLayers(env: Environment, profile: string | undefined): JsonObject[] | undefined {
  const profiles = profile ? [join(configFolder(env), `${basename(profile)}.config.toml`)] : [];
  const layers = ['/etc/codex/config.toml', configFile(env), ...profiles].map(readToml);
  return layers.every(isObject) ? layers : undefined;
}

export function profileIn(argv: readonly string[]): string | undefined {
  return optionValues(argv, '-p', '--profile').at(-1);
}
