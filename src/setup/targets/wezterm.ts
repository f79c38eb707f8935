import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../../findings.ts';
import { readText } from '../../system/files.ts';
import { configHome, homeFolder, managedPaths } from '../../system/paths.ts';
import type { FileSite } from '../edit/site.ts';
import { writeUserFile } from '../edit/user-files.ts';
import { fillTemplate, luaString } from '../managed/templates.ts';
import type { Target } from './types.ts';

export const weztermTarget: Target = {
  name: 'wezterm',
  label: 'WezTerm',
  kind: 'multiplexer',
  commands: ['wezterm'],
  sites: ownFiles,
  ownFiles,
  // The macOS app is often not on the PATH.
  isEvident: () => Boolean(process.env.WEZTERM_UNIX_SOCKET),
  lossWithout: 'WezTerm has none of our keys',
  problem: () =>
    configThatLoadsUs()
      ? undefined
      : { cause: 'it does not load our module', fix: `${run('install wezterm')} for the line to add` },
  nextStep() {
    // With `pcall`, the user's config outlives the module.
    const load = `local has_alera, alera = pcall(dofile, ${luaString(modulePath())})`;
    const line = `${load}; if has_alera then alera.apply_to_config(config) end`;
    return configThatLoadsUs()
      ? undefined
      : `For its keys, add this to your WezTerm config, before \`return config\`:\n${line}`;
  },
  afterUninstall() {
    const config = configThatLoadsUs();
    if (!config || existsSync(modulePath())) return undefined;
    // Where the user's own code calls the module, WezTerm would reject the whole config without it.
    writeUserFile(modulePath(), Buffer.from(fillTemplate('wezterm-uninstalled.lua', {})));
    return `${config} still loads our module, so an empty one stays. Remove that line, then run this again.`;
  },
};

function configThatLoadsUs(): string | undefined {
  const folder = join(configHome(), 'wezterm');
  const names = statSync(folder, { throwIfNoEntry: false })?.isDirectory()
    ? readdirSync(folder, { recursive: true, encoding: 'utf8' })
    : [];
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
