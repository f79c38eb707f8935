import type { ServerAddress } from '../types.ts';
import { KEYS, readKeys } from './keys.ts';
import { SHOWS_TITLE } from './label-facts.ts';
import { HOOK_INDEX } from './naming.ts';
import { HOOKS, isWrapped } from './prepare.ts';
import { runCommand, runScript } from './run.ts';

/** What `doctor` needs to know of a server. It holds no names or titles. */
export interface ServerFacts {
  /** Our name format and every hook are in place. */
  prepared: boolean;
  statusShows: 'window name' | 'pane title' | 'neither' | 'nothing';
  /** The status line draws labels, or the user has turned them off. */
  labels: 'on' | 'off' | 'missing';
  keys: { option: string; purpose: string; key: string; state: 'ours' | 'taken' | 'unbound' }[];
}

export interface WindowFacts {
  /** Why tmux counts the name as the user's, if it does. */
  fixedBy: 'rename' | 'program or creation' | 'creation' | undefined;
  /** A format of the window's own, as tmux-window-name sets, hides ours. */
  hasOwnFormat: boolean;
  /** The pane's title has reached tmux. */
  hasName: boolean;
  /** The tab bar shows the title, whatever the window's name is. */
  hasLabel: boolean;
}

/** Asked by a plain command, as the oldest versions cannot read a script from stdin. */
export async function serverVersion(address: ServerAddress): Promise<string> {
  return (await runCommand(address, ['display', '-p', '#{version}'])).trim();
}

export async function inspectServer(address: ServerAddress): Promise<ServerFacts> {
  const lines = (await runScript(address, 'show -g\nshow -gw\nshow-hooks -g\nshow-hooks -gw')).split('\n');
  const options = new Map(lines.map((line) => [line.split(' ', 1)[0] ?? '', line.replace(/^\S+ ?/, '')]));
  const { chosen, bound } = await readKeys(address);

  return {
    prepared:
      isWrapped(options.get('automatic-rename-format') ?? '') &&
      Object.keys(HOOKS).every((name) => options.has(`${name}[${HOOK_INDEX}]`)),
    statusShows: statusContent(options),
    labels:
      options.get('@alera-labels') === 'off'
        ? 'off'
        : lines.some((line) => /^status-format.*@alera_list/.test(line))
          ? 'on'
          : 'missing',
    keys: KEYS.flatMap(({ option, purpose }, index) => {
      const key = chosen[index] ?? 'none';
      return key === 'none' ? [] : [{ option, purpose, key, state: bound.get(key) ?? 'unbound' }];
    }),
  };
}

export async function inspectWindow(address: ServerAddress, pane: string): Promise<WindowFacts> {
  const facts = await runScript(
    address,
    `show -w -t ${pane}\ndisplay -p -t ${pane} 'programs-rename #{allow-rename}'\ndisplay -p -t ${pane} 'named #{!=:#{@alera_name},}'\ndisplay -p -t ${pane} 'labelled #{&&:#{@alera_labels},${SHOWS_TITLE}}'`,
  );
  const fixed = /^automatic-rename off$/m.test(facts);
  const otherwise = /^programs-rename (1|on)$/m.test(facts) ? 'program or creation' : 'creation';
  return {
    fixedBy: fixed ? (/^@alera_renames /m.test(facts) ? 'rename' : otherwise) : undefined,
    hasLabel: /^labelled 1$/m.test(facts),
    hasName: /^named 1$/m.test(facts),
    hasOwnFormat: /^automatic-rename-format (?!.*@alera_name)/m.test(facts),
  };
}

function statusContent(options: ReadonlyMap<string, string>): ServerFacts['statusShows'] {
  if (options.get('status') === 'off') return 'nothing';
  const inBackground = shownWithout('window-status-current-format', options);
  return inBackground === 'window name' ? shownWithout('window-status-format', options) : inBackground;
}

function shownWithout(skipped: string, options: ReadonlyMap<string, string>): ServerFacts['statusShows'] {
  // Themes build their formats from options of their own, so each option that is named is read too.
  const names = new Set([...options.keys()].filter((name) => name.startsWith('status-format[0]')));
  const formats: string[] = [];
  for (const name of names) {
    const format = name === skipped ? '' : (options.get(name) ?? '');
    formats.push(format);
    // Of our own options, only the one that holds the user's list of windows is the theme's.
    for (const [named] of format.matchAll(/@(?!alera_(?!list_was))[\w-]+|window-status-(current-)?format/g))
      names.add(named);
  }
  const text = formats.join('\n');
  if (/#W|window_name|@alera_(title|name)/.test(text)) return 'window name';
  return /#T|pane_title/.test(text) ? 'pane title' : 'neither';
}
