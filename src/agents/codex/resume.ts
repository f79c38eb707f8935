import type { Environment } from '../../system/environment.ts';
import { section } from '../../system/json.ts';
import { lacksTranscript, type Resuming } from '../shared/resuming.ts';
import { configFile, readToml } from './config.ts';

const ROUTE_VARIABLE = /^(OPENAI|CODEX)_\w*(KEY|TOKEN|BASE_URL|ORGANIZATION|PROJECT)$/;

export const resume: Resuming = {
  args: (id) => ['resume', id],
  folderVariables: ['CODEX_HOME'],
  isRouteVariable: (name, env) => ROUTE_VARIABLE.test(name) || (/KEY|TOKEN/.test(name) && holdsProviderKey(name, env)),
  keptOptions: ['--profile', '-p'],
  routeOptions: ['--oss', '--local-provider', '--remote', '--cloud', '--config', '-c'],
  skipsPermissions:
    /--yolo|--full-auto|--dangerously-[\w-]+|(-a|--ask-for-approval)[= ]?["']?never["']?|(-s|--sandbox)[= ]?["']?danger-full-access["']?/,
  wasPurged: lacksTranscript,
};

function holdsProviderKey(name: string, env: Environment): boolean {
  const providers = section(readToml(configFile(env)) ?? {}, 'model_providers');
  return Object.keys(providers).some((provider) => section(providers, provider).env_key === name);
}
