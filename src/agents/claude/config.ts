import { join } from 'node:path';
import type { Environment } from '../../system/environment.ts';
import { homeFolder } from '../../system/paths.ts';

export function configFolder(env: Environment): string {
  return env.CLAUDE_CONFIG_DIR || join(homeFolder(env), '.claude');
}
