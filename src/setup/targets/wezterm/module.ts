import { agents } from '../../../agents/index.ts';
import { MARKS } from '../../../multiplexers/types.ts';
import { defaults } from '../../../settings/schema.ts';
import { fillers } from '../../../text/labels.ts';
import { fillTemplate } from '../../managed/templates.ts';
import { luaPatterns } from './lua-patterns.ts';

const PARTS = ['mailbox', 'commands', 'shapes', 'sources', 'labels', 'tabs'];

/** The Lua module as one file, so that one `dofile` loads it, also from Windows. */
export function luaModule(launcher: string): string {
  const values = {
    LAUNCHER: launcher,
    SHAPES: JSON.stringify(shapes()),
    MARKS: JSON.stringify(MARKS),
    GENERIC_NAMES: defaults.genericNames.join(' '),
    FILLERS: [...fillers()].join(' '),
  };
  const parts = PARTS.map(
    (name) =>
      `package.preload["alera-titles.${name}"] = function()\n${fillTemplate(`wezterm-${name}.lua`, values)}end\n`,
  );
  const header = '-- `alera-titles install wezterm` writes this file and replaces any edits.';
  return [header, ...parts, fillTemplate('wezterm.lua', values)].join('\n');
}

function shapes(): unknown[] {
  return agents
    .flatMap(({ titleShape }) => titleShape ?? [])
    .map(({ distinctive, forms }) => ({
      distinctive: luaPatterns(distinctive).map(({ pattern }) => pattern),
      forms: forms.flatMap(({ pattern, state }) => luaPatterns(pattern).map((each) => ({ ...each, state }))),
    }));
}
