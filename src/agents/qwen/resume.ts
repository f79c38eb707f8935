import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../../system/environment.ts';
import { foldersUpFrom } from '../../system/files.ts';
import { section } from '../../system/json.ts';
import { homeFolder } from '../../system/paths.ts';
import { readJson, readVariables } from '../shared/config-files.ts';
import { isVendorVariable, lacksTranscript, type Resuming } from '../shared/resuming.ts';
import { configFolder } from './provider.ts';

export const resume: Resuming = {
  args: (id) => ['--resume', id],
  folderVariables: ['QWEN_HOME', 'QWEN_RUNTIME_DIR'],
  // Qwen loads its own variables again by itself, and a hook's environment has those too.
  isRouteVariable: (name, env) => isVendorVariable(name) && env[name] !== ownValueOf(name, env),
  routeOptions: ['--auth-type', '--openai-base-url', '--openai-api-key', '--proxy', '--bare'],
  skipsPermissions: /-y|--yolo|--approval-mode[= ]["']?yolo["']?/,
  wasPurged: lacksTranscript,
};

/** What Qwen gives a variable that its shell lacks: from the nearest `.env`, then the user's, then its settings. */
function ownValueOf(name: string, env: Environment): unknown {
  const nearest = (env.PWD ? foldersUpFrom(env.PWD) : [])
    .flatMap((folder) => [join(folder, '.qwen', '.env'), join(folder, '.env')])
    .find((file) => existsSync(file));
  const files = [nearest ?? '', join(configFolder(env), '.env'), join(homeFolder(env), '.env')];
  const inFiles = files.map((file) => readVariables(file, /./)[name]).find(Boolean);
  return inFiles ?? section(readJson(join(configFolder(env), 'settings.json')), 'env')[name];
}
