import { join } from 'node:path';
import { hasRedirectedOutput } from '../system/open-files.ts';
import { configHome } from '../system/paths.ts';
import { readGeneric } from './generic.ts';
import { onStdin } from './shared/first-message.ts';
import { pluginFile } from './shared/hook-sites.ts';
import type { Agent } from './types.ts';

const HEADLESS = /^(-o?x|--execute(=.*)?|--orb-execute|--no-tui|plugins|review)$/s;

/** It has no one-shot command, as every thread is kept on Amp's server. */
export const amp: Agent = {
  name: 'amp',
  label: 'Amp',
  commands: ['amp'],
  resume: {
    args: (id) => ['threads', 'continue', id],
    folderVariables: ['AMP_SETTINGS_FILE', 'XDG_CONFIG_HOME', 'XDG_DATA_HOME'],
    isRouteVariable: (name) => name === 'AMP_API_KEY' || name === 'AMP_URL',
    routeOptions: ['--settings-file'],
    skipsPermissions: /--dangerously-allow-all/,
  },
  firstMessage: onStdin,

  read(call) {
    // Plugins load in every mode, and only the CLI's arguments or its redirected output show a headless one.
    const { argv, pid } = call;
    const isHeadless =
      argv.some((argument) => HEADLESS.test(argument)) || (pid !== undefined && hasRedirectedOutput(pid));
    return isHeadless ? undefined : readGeneric(call);
  },

  hookSites: ({ env, hook }) => [pluginFile('amp', join(configHome(env), 'amp', 'plugins', 'alera-titles.ts'), hook)],
  afterInstall: 'In an Amp that is running already, run "plugins: reload".',
  namesConversations: true,
};
