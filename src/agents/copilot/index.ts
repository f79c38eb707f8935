import { join } from 'node:path';
import { asOption } from '../shared/first-message.ts';
import { hookCommand } from '../shared/hook-command.ts';
import { allHooksOff } from '../shared/hook-sites.ts';
import type { Agent } from '../types.ts';
import { EVENTS, readCopilot } from './events.ts';
import { oneShot, unreproducibleRoute, withholdsFromHooks } from './provider.ts';
import { resume } from './resume.ts';
import { configFolder, derivedName } from './session-files.ts';
import { titleShape } from './terminal-title.ts';
import { witness } from './witness.ts';

export const copilot: Agent = {
  name: 'copilot',
  label: 'Copilot CLI',
  commands: ['copilot'],
  resume,
  titleShape,
  firstMessage: asOption('--interactive'),
  screen: { banner: 'Copilot', furniture: /^\[Current\] Sessions/ },
  hookVariables: ['COPILOT_CLI', 'COPILOT_HOME'],
  withholdsFromHooks,
  read: readCopilot,
  witness,

  hookSites({ env, hook }) {
    const hooks = [...EVENTS.keys()].map((event) => [
      event,
      [{ type: 'command', bash: hookCommand(hook, 'copilot', event), timeoutSec: 5 }],
    ]);
    const content = `${JSON.stringify({ version: 1, hooks: Object.fromEntries(hooks) }, null, 2)}\n`;
    return [{ type: 'file', file: join(configFolder(env), 'hooks', 'alera-titles.json'), content }];
  },
  afterInstall: 'It takes effect when Copilot next starts.',

  // Earlier versions kept their settings in `config.json`.
  hookProblem: ({ env }) =>
    allHooksOff(join(configFolder(env), 'settings.json')) ?? allHooksOff(join(configFolder(env), 'config.json')),

  oneShot,
  unreproducibleRoute,

  namesConversations: true,
  nativeTitle: ({ env, id }) => (id ? derivedName(env, id) : undefined),
};
