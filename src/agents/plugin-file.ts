import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../paths.ts';
import type { HookSite } from './types.ts';

/** The built plugin from `shell-hooks/plugins/`, with the hook's path in it. */
export function pluginFile(agent: string, file: string, hook: string): HookSite {
  const code = readFileSync(join(packageRoot, 'dist', 'plugins', `${agent}.js`), 'utf8');
  return { type: 'file', file, content: code.replace('"@HOOK@"', () => JSON.stringify(hook)) };
}
