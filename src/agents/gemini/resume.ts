import { readVariables } from '../shared/config-files.ts';
import type { Resuming } from '../shared/resuming.ts';
import { envFile } from './provider.ts';

const ROUTE_VARIABLE =
  /^(GEMINI|GOOGLE)_\w*(API_KEY|BASE_URL|PROJECT|CREDENTIALS|ACCESS_TOKEN|USE_VERTEXAI|USE_GCA)$|^CODE_ASSIST_ENDPOINT$/;

export const resume: Resuming = {
  args: (id) => ['--resume', id],
  folderVariables: ['GEMINI_CLI_HOME'],
  // Gemini loads its .env file again by itself, and a hook's environment has that file's variables too.
  isRouteVariable: (name, env) =>
    ROUTE_VARIABLE.test(name) && env[name] !== readVariables(envFile(env, env.PWD) ?? '', ROUTE_VARIABLE)[name],
  routeOptions: ['--ignore-env'],
  skipsPermissions: /-y|--yolo|--approval-mode[= ]["']?yolo["']?/,
};
