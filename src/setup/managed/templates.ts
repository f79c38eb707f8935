import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { agents } from '../../agents/index.ts';
import { multiplexerCatalog } from '../../multiplexers/catalog.ts';
import { packageRoot } from '../../package.ts';
import { OPTIONS_WITH_VALUE, PACKAGE_RUNNERS, WRAPPERS } from '../../text/command-line.ts';
import { shellQuote } from '../../text/shell-quote.ts';

/** The lists that any template may use, each as words with spaces between them. */
const LISTS: Record<string, readonly string[]> = {
  WRAPPERS,
  PACKAGE_RUNNERS,
  OPTIONS_WITH_VALUE,
  PANE_MARKERS: multiplexerCatalog.map(({ paneMarker }) => paneMarker),
  HOOK_VARIABLES: [
    ...multiplexerCatalog.flatMap(({ variables }) => variables),
    ...agents.flatMap(({ hookVariables }) => hookVariables ?? []),
  ],
};

/** A file of `shell-hooks/`, with each `'@NAME@'` replaced by one shell word and each `"@NAME@"` by a Lua string. */
export function fillTemplate(name: string, values: Record<string, string>): string {
  const template = readFileSync(join(packageRoot, 'shell-hooks', name), 'utf8');
  return template.replace(/(['"])@([A-Z_]+)@\1/g, (placeholder, quote: string, key: string) => {
    const value = values[key] ?? LISTS[key]?.join(' ');
    if (value === undefined) return placeholder;
    return quote === '"' ? luaString(value) : shellQuote(value);
  });
}

export function luaString(text: string): string {
  return `"${text.replace(/["\\\n]/g, '\\$&')}"`;
}
