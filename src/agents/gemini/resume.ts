import type { Resuming } from '../shared/resuming.ts';

const ROUTE_VARIABLE =
  /^(GEMINI|GOOGLE)_\w*(API_KEY|BASE_URL|PROJECT|CREDENTIALS|ACCESS_TOKEN|USE_VERTEXAI|USE_GCA)$|^CODE_ASSIST_ENDPOINT$/;

export const resume: Resuming = {
  args: (id) => ['--resume', id],
  folderVariables: ['GEMINI_CLI_HOME'],
  isRouteVariable: (name) => ROUTE_VARIABLE.test(name),
  routeOptions: ['--ignore-env'],
  skipsPermissions: /-y|--yolo|--approval-mode[= ]["']?yolo["']?/,
};
