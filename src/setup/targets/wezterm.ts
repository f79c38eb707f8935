import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../../agents/files.ts';
import { configHome, homeFolder, managedPaths } from '../../paths.ts';
import type { FileSite } from '../sites/types.ts';
import { fillTemplate, luaString } from '../templates.ts';
import { writeUserFile } from '../user-files.ts';
import type { Target } from './types.ts';

export const weztermTarget: Target = {
  name: 'wezterm',
  label: 'WezTerm',
  kind: 'multiplexer',
  commands: ['wezterm'],
  sites: ownFiles,
  ownFiles,
  nextStep() {
    const line = `dofile(${luaString(modulePath())}).apply_to_config(config)`;
    return configThatLoadsUs()
      ? undefined
      : `For its keys, add this to your WezTerm config, before \`return config\`:\n${line}`;
  },
  afterUninstall() {
    const config = configThatLoadsUs();
    if (!config || existsSync(modulePath())) return undefined;
    // Without the file, WezTerm would reject the user's whole config.
    writeUserFile(modulePath(), Buffer.from(fillTemplate('wezterm-uninstalled.lua', {})));
    return `${config} still loads our module, so an empty one stays. Remove that line, then run this again.`;
  },
};

export function configThatLoadsUs(): string | undefined {
  const folder = join(configHome(), 'wezterm');
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  const inFolder = names.filter((name) => name.endsWith('.lua')).map((name) => join(folder, name));
  return [process.env.WEZTERM_CONFIG_FILE ?? '', join(homeFolder(), '.wezterm.lua'), ...inFolder].find((file) =>
    /^(?![ \t]*--).*alera-titles\/wezterm\.lua/m.test(readText(file)),
  );
}

function ownFiles(): FileSite[] {
  const content = fillTemplate('wezterm.lua', { LAUNCHER: managedPaths().launcher });
  return [{ type: 'file', file: modulePath(), content }];
}

function modulePath(): string {
  return join(managedPaths().folder, 'wezterm.lua');
}
