import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../package.ts';
import type { JsonObject } from '../../system/json.ts';
import type { Entry, HookSite } from '../types.ts';
import { readJson } from './config-files.ts';

/** One group of hooks for each event, in Claude Code's format. No hook is `async`, so that events stay in order. */
export function hookGroups(events: readonly string[], handler: JsonObject): Entry[] {
  return events.map((event) => ({ path: ['hooks', event], value: { hooks: [{ type: 'command', ...handler }] } }));
}

/** The `hookProblem` of agents whose settings file can hold `disableAllHooks`. */
export function allHooksOff(file: string): { cause: string; fix: string } | undefined {
  if (readJson(file).disableAllHooks !== true) return undefined;
  return { cause: 'all hooks are switched off', fix: `Remove "disableAllHooks" from ${file}` };
}

/** The built plugin from `shell-hooks/plugins/`, with the hook's path in it. */
export function pluginFile(agent: string, file: string, hook: string): HookSite {
  const code = readFileSync(join(packageRoot, 'dist', 'plugins', `${agent}.js`), 'utf8');
  return { type: 'file', file, content: code.replace('"@HOOK@"', () => JSON.stringify(hook)) };
}
