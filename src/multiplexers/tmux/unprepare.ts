import type { ServerAddress } from '../types.ts';
import { RESTORE_BORDERS } from './borders.ts';
import { readKeys, unbindCommands } from './keys.ts';
import { dropCachedList } from './label-cache.ts';
import { prepareLabels } from './labels.ts';
import { HOOK_INDEX } from './naming.ts';
import { HOOKS, isWrapped, SHOW_FORMAT } from './prepare.ts';
import { runCommand, runScript } from './run.ts';
import { quote } from './text.ts';

/** Asked by a plain command, as a server that is too old for us cannot read a script from stdin. */
export async function wasPrepared(address: ServerAddress): Promise<boolean> {
  return /^@alera_/m.test(await runCommand(address, ['show', '-g']));
}

/** Undoes `prepareNames` and `prepareExtras`, once no pane has a title. The user's own `@alera-…` options stay. */
export async function unprepareServer(address: ServerAddress): Promise<void> {
  const ask = (script: string): Promise<string> => runScript(address, script);
  await prepareLabels(address, false);
  const hooks = await ask('show-hooks -g\nshow-hooks -gw');
  const { bound } = await readKeys(address);
  const panes = new Set((await ask(`list-panes -a -F '#{pane_id}'`)).match(/%\d+/g));
  const sessions = (await ask(`list-sessions -F '#{session_id}'`)).match(/\$\d+/g) ?? [];
  const scopes = ['-g', ...[...panes].flatMap((pane) => [`-p -t ${pane}`, `-w -t ${pane}`])];
  const listings = (await ask(scopes.map((scope) => `display -p '='\nshow -q ${scope}`).join('\n'))).split(/^=$/m);

  const commands = [
    ...Object.keys(HOOKS)
      .map((name) => `${name}[${HOOK_INDEX}]`)
      .filter((slot) => hooks.includes(slot))
      .map((slot) => `set-hook -gu ${slot}`),
    ...unbindCommands(bound),
    ...(isWrapped(await ask(SHOW_FORMAT)) ? [`set -gwF automatic-rename-format '#{@alera_format}'`] : []),
    RESTORE_BORDERS,
    ...sessions.map((session) => dropCachedList(quote(session))),
    ...scopes.flatMap((scope, index) =>
      (listings[index + 1]?.match(/^@alera_\w+/gm) ?? []).map((option) => `set -qu ${scope} ${option}`),
    ),
  ];
  await ask(commands.join('\n'));
}
