import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, win32 } from 'node:path';
import type { FileSite } from '../../../agents/types.ts';
import { run } from '../../../findings.ts';
import { readText } from '../../../system/files.ts';
import { withTilde } from '../../../system/home-path.ts';
import { configHome, homeFolder, managedPaths } from '../../../system/paths.ts';
import { writeUserFile } from '../../edit/user-files.ts';
import { fillTemplate, luaString } from '../../managed/templates.ts';
import type { Target } from '../types.ts';
import { luaModule } from './module.ts';

export const weztermTarget: Target = {
  name: 'wezterm',
  label: 'WezTerm',
  kind: 'multiplexer',
  commands: ['wezterm'],
  sites: ownFiles,
  ownFiles,
  // The macOS app is often not on the PATH, and WezTerm for Windows passes no socket into WSL.
  isEvident: () => Boolean(process.env.WEZTERM_UNIX_SOCKET) || process.env.TERM_PROGRAM === 'WezTerm',
  lossWithout: 'WezTerm has none of our keys and labels',
  problem() {
    const cause = wslDistribution() ? 'no config inside WSL loads our module' : 'it does not load our module';
    return configThatLoadsUs() ? undefined : { cause, fix: `${run('install wezterm')} for the line to add` };
  },
  nextStep() {
    // `pcall` keeps the user's config working if the module is removed.
    const load = `local has_alera, alera = pcall(dofile, ${luaPath(modulePath())})`;
    const line = `${load}; if has_alera then alera.apply_to_config(config) end`;
    const advice = wslDistribution()
      ? 'For labels, add this to your WezTerm config on Windows'
      : 'For its labels and keys, add this to your WezTerm config';
    return configThatLoadsUs() ? undefined : `${advice}, before \`return config\`:\n${line}`;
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

/** Set where WezTerm is taken to run on Windows. A Linux build inside WSL gives its panes a socket. */
function wslDistribution(): string | undefined {
  return process.env.WEZTERM_UNIX_SOCKET?.startsWith('/') ? undefined : process.env.WSL_DISTRO_NAME;
}

/** A Lua expression for the path, which also works on a machine with another home folder. */
function luaPath(path: string): string {
  const distribution = wslDistribution();
  if (distribution) return luaString(win32.join(`\\\\wsl$\\${distribution}`, path));
  const short = withTilde(path);
  return short === path ? luaString(path) : `require("wezterm").home_dir .. ${luaString(short.slice(1))}`;
}

function ownFiles(): FileSite[] {
  return [{ type: 'file', file: modulePath(), content: luaModule(managedPaths().launcher) }];
}

function modulePath(): string {
  return join(managedPaths().folder, 'wezterm.lua');
}
