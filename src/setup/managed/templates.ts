import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { packageRoot } from '../../package.ts';
import { homeFolder } from '../../system/paths.ts';
import { shellQuote } from '../../text/command-line.ts';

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

/** One shell word. It starts with `~` where it can, since people share their dotfiles between machines. */
export function portablePath(file: string): string {
  const inHome = relative(homeFolder(), file);
  return inHome.startsWith('..') ? shellQuote(file) : `~/${shellQuote(inHome)}`;
}
