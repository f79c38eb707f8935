import { join } from 'node:path';
import { homeFolder } from '../system/paths.ts';
import { readGeneric } from './generic.ts';
import { withSystemPrompt } from './shared/first-message.ts';
import { pluginFile } from './shared/hook-sites.ts';
import { isVendorVariable } from './shared/resuming.ts';
import type { Agent } from './types.ts';

/** Comes with Pi, but as an extension, which `--no-extensions` turns off too. */
const BUILT_IN_PROVIDER = 'llama.cpp';

export const pi: Agent = {
  name: 'pi',
  label: 'Pi',
  commands: ['pi'],
  resume: {
    args: (id) => ['--session', id],
    folderVariables: ['PI_CODING_AGENT_DIR', 'PI_CODING_AGENT_SESSION_DIR'],
    isRouteVariable: isVendorVariable,
    routeOptions: ['--api-key', '--session-dir'],
  },
  firstMessage: withSystemPrompt,
  read: readGeneric,

  hookSites({ env, hook }) {
    const folder =
      env.PI_CODING_AGENT_DIR?.replace(/^~(?=\/|$)/, () => homeFolder(env)) || join(homeFolder(env), '.pi/agent');
    return [pluginFile('pi', join(folder, 'extensions', 'alera-titles.js'), hook)];
  },
  afterInstall: 'In a Pi that is running already, type /reload.',

  oneShot({ system, user, model, session }) {
    // Pi's default model may be another vendor's than the conversation's.
    const chosen = model || session?.route?.model;
    const essential = ['-p', '--no-session', '--no-tools', '--no-extensions', '--system-prompt', system];
    if (chosen) essential.push('--model', chosen);
    if (isBuiltIn(chosen)) essential.push('--extension', `builtin:${BUILT_IN_PROVIDER}`);
    const lean = ['--no-skills', '--no-prompt-templates', '--no-context-files', '--offline', '--thinking', 'off'];
    return {
      model: chosen,
      // `--approve` makes Pi read the settings in our working folder, which turn its own retries off.
      commandLines: [[...essential, ...lean, '--approve'], essential],
      rejectedArguments: /Unknown options?:/,
      input: user,
      files: { '.pi/settings.json': JSON.stringify({ retry: { enabled: false, provider: { maxRetries: 0 } } }) },
    };
  },

  unreproducibleRoute({ route, env, isImagined }) {
    if (!route?.model && !isImagined) return 'its model is not known yet';
    if (route?.via === 'options') return 'it was started with a key or a folder of its own';
    if (route?.via === 'extension' && !isBuiltIn(route.model)) return 'an extension supplies its model';
    return /^[^/~]/.test(env.PI_CODING_AGENT_DIR ?? '') ? 'PI_CODING_AGENT_DIR is a relative path' : undefined;
  },
};

function isBuiltIn(model: string | undefined): boolean {
  return model?.startsWith(`${BUILT_IN_PROVIDER}/`) ?? false;
}
