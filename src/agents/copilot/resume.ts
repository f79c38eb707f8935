import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Resuming } from '../shared/resuming.ts';
import { configFolder } from './session-files.ts';

const ROUTE_VARIABLE =
  /^(COPILOT_GITHUB|GH|GITHUB)_TOKEN$|^(COPILOT_)?GH_HOST$|^COPILOT_PROVIDER_\w*(KEY|TOKEN|URL|TYPE)$/;

export const resume: Resuming = {
  args: (id) => [`--resume=${id}`],
  folderVariables: ['COPILOT_HOME', 'COPILOT_PROVIDERS_CONFIG'],
  isRouteVariable: (name) => ROUTE_VARIABLE.test(name),
  routeOptions: ['--connect', '--config-dir'],
  skipsPermissions: /--yolo|--allow-all(-\w+)?/,
  wasPurged: ({ id, env }) => !existsSync(join(configFolder(env), 'session-state', id)),
};
