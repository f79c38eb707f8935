import type { JsonObject } from '../json.ts';
import { shellQuote } from '../shell-quote.ts';
import { readJson } from './files.ts';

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
