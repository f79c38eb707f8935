import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import which from 'which';

const TOOLS = `sh bash dash zsh fish tcsh tmux git ps env cat cp mv rm ln ls mkdir mkfifo mktemp rmdir touch chmod stat find
  xargs head tail cut tr sed awk grep sort uniq wc tee yes seq sleep date id uname hostname tty stty clear tput printf
  echo test true false kill dirname basename readlink realpath script setsid which nvim bwrap ssh ssh-keygen
  wezterm wezterm-mux-server`;

/** A folder of links to ordinary tools. As a sandbox's PATH it keeps any real agent on this machine out of reach. */
export function makeTools() {
  const folder = mkdtempSync(join(tmpdir(), 'alera-tools-'));
  symlinkSync(process.execPath, join(folder, 'node'));
  for (const tool of TOOLS.split(/\s+/)) {
    const path = which.sync(tool, { nothrow: true });
    if (path) symlinkSync(path, join(folder, tool));
  }
  process.env.ALERA_TEST_TOOLS = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}

export default makeTools;
