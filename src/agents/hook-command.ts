import { shellQuote } from '../shell-quote.ts';

/**
 * The command line that an agent runs. `exec` makes the agent the hook's parent, which is how its pane is found,
 * and the test keeps a removed hook from blocking a prompt. Codex trusts this exact text, so keep it stable.
 */
export function hookCommand(hook: string, ...args: string[]): string {
  const path = shellQuote(hook);
  return `test -x ${path} && exec ${path} ${args.join(' ')} || true`;
}
