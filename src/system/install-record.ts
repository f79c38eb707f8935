import { dirname, join } from 'node:path';
import { readText } from './files.ts';
import { parseObject } from './json.ts';
import type { Namespaces } from './namespaces.ts';

export const RECORD_NAME = 'install.json';
export const RECORD_VERSION = 1;

const COMMON_PATH = '/opt/homebrew/bin:/usr/local/bin:/usr/bin:/bin';

/** The user's surroundings when they ran `setup` or `install`. Hooks and commands go by these, not by their own. */
export interface Install {
  home: string;
  /** The three XDG base folders. */
  config: string;
  state: string;
  data: string;
  node: string;
  /** The environment of a watcher that starts by itself. It holds no credentials. */
  variables: Record<string, string>;
  /** Where the last watcher or `setup` ran. */
  namespaces?: Namespaces;
  /** The symbolic links that we made to the folder of managed files. */
  links: string[];
}

/** The record in a folder of managed files. */
export function readInstallRecord(folder: string): Install | undefined {
  const { version, ...record } = parseObject(readText(join(folder, RECORD_NAME))) ?? {};
  return version === RECORD_VERSION ? (record as unknown as Install) : undefined;
}

/** Version 0.1.0 wrote no record, but its launcher names the folders and Node. */
export function readLauncher(folder: string, presentHome: string): Install | undefined {
  const script = readText(join(folder, 'launcher'));
  const names = ['node', 'XDG_CONFIG_HOME', 'XDG_STATE_HOME', 'XDG_DATA_HOME'];
  const [node, config, state, data] = names.map((name) => assignedIn(script, name));
  if (!node || !config || !state || !data) return undefined;
  const home = /^(.+)\/\.local\/share$/.exec(data)?.[1] ?? presentHome;
  const folders = { HOME: home, XDG_CONFIG_HOME: config, XDG_STATE_HOME: state, XDG_DATA_HOME: data };
  const variables = { ...folders, PATH: `${dirname(node)}:${COMMON_PATH}` };
  return { home, config, state, data, node, variables, links: [] };
}

/** Undoes `shellQuote` for the value of one assignment. */
function assignedIn(script: string, name: string): string | undefined {
  const word = new RegExp(String.raw`(?:^|export )${name}=((?:'[^']*'|\\.|[^\s'\\])+)`, 'm').exec(script)?.[1];
  return word?.replace(/'([^']*)'|\\(.)/g, '$1$2');
}
