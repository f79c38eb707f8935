import { join } from 'node:path';
import type { Environment } from '../../system/environment.ts';
import { section, textOf } from '../../system/json.ts';
import { readJson } from '../shared/config-files.ts';
import { lacksTranscript, type Resuming } from '../shared/resuming.ts';
import { configFolder } from './config.ts';

const ROUTE_VARIABLE =
  /^ANTHROPIC_\w*(KEY|TOKEN|URL|PROJECT_ID|RESOURCE)$|^CLAUDE_CODE_(OAUTH_TOKEN|USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE))$/;

export const resume: Resuming = {
  args: (id) => ['--resume', id],
  folderVariables: ['CLAUDE_CONFIG_DIR'],
  isRouteVariable,
  routeOptions: ['--settings', '--setting-sources', '--bare'],
  skipsPermissions: /--(allow-)?dangerously-skip-permissions|--permission-mode[= ]["']?bypassPermissions["']?/,
  quitByUser: ({ hook_event_name: event, reason, session_id: id }) =>
    event === 'SessionEnd' && (reason === 'prompt_input_exit' || reason === 'logout') ? textOf(id) : undefined,
  wasPurged: lacksTranscript,
};

/** A variable that Claude's settings set is the same whatever the shell has. */
function isRouteVariable(name: string, env: Environment): boolean {
  const routes = ROUTE_VARIABLE.test(name) || (name === 'AWS_PROFILE' && Boolean(env.CLAUDE_CODE_USE_BEDROCK));
  return routes && !(name in section(readJson(join(configFolder(env), 'settings.json')), 'env'));
}
