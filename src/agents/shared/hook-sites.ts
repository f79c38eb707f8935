import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../package.ts';
import { readText } from '../../system/files.ts';
import type { JsonObject } from '../../system/json.ts';
import { shellQuote } from '../../text/shell-quote.ts';
import type { HookSite } from '../types.ts';
import { readJson } from './config-files.ts';

/**
 * The command line that an agent runs. `exec` makes the agent the hook's parent, which is how its pane is found,
 * and the test keeps a removed hook from blocking a prompt. Codex trusts this exact text, so keep it stable.
 */
export function hookCommand(hook: string, ...args: string[]): string {
  const path = shellQuote(hook);
  return `test -x ${path} && exec ${path} ${args.join(' ')} || true`;
}

/** One group for each event, as Claude Code and its followers list them. None is `async`: waiting keeps events in order. */
export function hookGroups(events: readonly string[], handler: JsonObject): { path: string[]; value: unknown }[] {
  return events.map((event) => ({ path: ['hooks', event], value: { hooks: [{ type: 'command', ...handler }] } }));
}

/** The `hookProblem` of agents that have this switch in a settings file. */
export function allHooksOff(file: string): { cause: string; fix: string } | undefined {
  if (readJson(file).disableAllHooks !== true) return undefined;
  return { cause: 'all hooks are switched off', fix: `Remove "disableAllHooks" from ${file}` };
}

/** The built plugin from `shell-hooks/plugins/`, with the hook's path in it. */
export function pluginFile(agent: string, file: string, hook: string): HookSite {
  const code = readFileSync(join(packageRoot, 'dist', 'plugins', `${agent}.js`), 'utf8');
  return { type: 'file', file, content: code.replace('"@HOOK@"', () => JSON.stringify(hook)) };
}

export function isInstalled(sites: readonly HookSite[]): boolean {
  return sites.some(({ file }) => readText(file).includes('alera-titles'));
}
