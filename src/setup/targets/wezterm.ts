import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { FileSite } from '../../agents/types.ts';
import { run } from '../../findings.ts';
import { readText } from '../../system/files.ts';
import { withTilde } from '../../system/home-path.ts';
import { configHome, homeFolder, managedPaths } from '../../system/paths.ts';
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
    // `pcall` keeps the user's config working if the module is removed.
    const load = `local has_alera, alera = pcall(dofile, ${luaPath(modulePath())})`;
    const line = `${load}; if has_alera then alera.apply_to_config(config) end`;
    return configThatLoadsUs()
      ? undefined
      : `For its keys, add this to your WezTerm config, before \`return config\`:\n${line}`;
  },
  afterUninstall() {
    const config = configThatLoadsUs();
    if (!config || existsSync(modulePath())) return undefined;
    // The user's config may call the module directly, and WezTerm would reject all of it if the module were gone.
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

/** A Lua expression for the path, which also works on a machine with another home folder. */
function luaPath(path: string): string {
  const short = withTilde(path);
  return short === path ? luaString(path) : `require("wezterm").home_dir .. ${luaString(short.slice(1))}`;
}

function ownFiles(): FileSite[] {
  const content = fillTemplate('wezterm.lua', { LAUNCHER: managedPaths().launcher });
  return [{ type: 'file', file: modulePath(), content }];
}

function modulePath(): string {
  return join(managedPaths().folder, 'wezterm.lua');
}
