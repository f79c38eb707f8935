import type { ServerAddress } from '../types.ts';
import { isWrappedBorder } from './borders.ts';
import { KEYS, readKeys } from './keys.ts';
import { SHOWS_TITLE } from './label-facts.ts';
import { HOOK_INDEX } from './naming.ts';
import { findOverrides, type Override } from './overrides.ts';
import { HOOKS, isWrapped } from './prepare.ts';
import { runCommand, runScript } from './run.ts';
import { drawsLabels, parseOptions, statusContent, type StatusContent } from './status-content.ts';

/** What `doctor` needs to know of a server. It holds no names or titles. */
export interface ServerFacts {
  /** Our name format and every hook are in place. */
  prepared: boolean;
  statusShows: StatusContent;
  /** The status line draws labels, or the user has turned them off. */
  labels: 'on' | 'off' | 'missing';
  /** Pane borders show titles. */
  hasBorders: boolean;
  overrides: Override[];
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
  const options = parseOptions(await runScript(address, 'show -g\nshow -gw\nshow-hooks -g\nshow-hooks -gw'));
  const { chosen, bound } = await readKeys(address);

  return {
    prepared:
      isWrapped(options.get('automatic-rename-format') ?? '') &&
      Object.keys(HOOKS).every((name) => options.has(`${name}[${HOOK_INDEX}]`)),
    statusShows: statusContent(options),
    labels: options.get('@alera-labels') === 'off' ? 'off' : drawsLabels(options) ? 'on' : 'missing',
    hasBorders: isWrappedBorder(options.get('pane-border-format') ?? ''),
    overrides: await findOverrides(address, options),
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
