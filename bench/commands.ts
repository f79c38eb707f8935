import { plural } from '../src/ui/text.ts';
import { CLI } from '../test/helpers/sandbox.ts';
import { interleave, median, timed, type Row } from './measure.ts';
import type { Rig } from './rig.ts';

/** The target for a one-shot command, as a multiple of the time that `node -e 0` takes. */
export const TIMES_FLOOR = Number.parseInt(process.versions.node) >= 24 ? 2.5 : 3;

const FIND_THEIR_PANE = new Set(['rename', 'reset', 'next']);

export async function* commands(rig: Rig, panes: number): AsyncGenerator<Row> {
  const env = { ...rig.sandbox.env, ...rig.tmux.env(rig.busy.id) };
  const withWatcher = [['list'], ['list', '--json'], ['rename', 'My name'], ['reset'], ['next']];
  const alone = [['config', 'get', 'provider'], ['config', 'set', 'maxWidth', '32'], ['title'], ['--help']];
  const measured = panes === 1 ? [...withWatcher, ...alone] : withWatcher;
  await rig.hook(rig.busy, { ...(await rig.begin(rig.busy)), hook_event_name: 'PermissionRequest' });

  const node = (args: string[]) => () => timed(process.execPath, args, env, 'Fix the login redirect loop on Safari');
  const [floor, ...samples] = await interleave(15, node(['-e', '0']), ...measured.map((args) => node([CLI, ...args])));
  const look = await rig.timeOfLook();
  for (const [index, args] of measured.entries()) {
    const what = `\`${args.slice(0, args[0] === 'rename' ? 1 : 2).join(' ')}\`: ${plural(panes, 'pane')}`;
    const least = median(floor!) + (FIND_THEIR_PANE.has(args[0]!) ? look : 0);
    yield {
      what,
      unit: 'ms',
      ours: median(samples[index]!),
      floor: least,
      limit: TIMES_FLOOR * least,
    };
  }
  await rig.tmux.run('select-window', '-t', '%0');
}
