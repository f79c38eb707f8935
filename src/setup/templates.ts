import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../paths.ts';
import { shellQuote } from '../shell-quote.ts';

/** A file of `shell-hooks/`, with each `'@NAME@'` replaced by one shell word and each `"@NAME@"` by a Lua string. */
export function fillTemplate(name: string, values: Record<string, string>): string {
  const template = readFileSync(join(packageRoot, 'shell-hooks', name), 'utf8');
  return template.replace(/(['"])@([A-Z_]+)@\1/g, (placeholder, quote: string, key: string) => {
    const value = values[key];
    if (value === undefined) return placeholder;
    return quote === '"' ? luaString(value) : shellQuote(value);
  });
}

export function luaString(text: string): string {
  return `"${text.replace(/["\\\n]/g, '\\$&')}"`;
}
