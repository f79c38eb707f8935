import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { plural } from '../src/ui/text.ts';
import { conversationKey } from '../src/watcher/panes/keys.ts';
import type { Entry } from '../src/watcher/store/history-store.ts';
import { CLI } from '../test/helpers/sandbox.ts';
import { idleNodeMiB, residentMiB } from '../test/helpers/usage.ts';
import { TIMES_FLOOR } from './commands.ts';
import { IDLE_MS } from './idle.ts';
import { interleave, median, timed, type Row } from './measure.ts';
import type { Rig } from './rig.ts';

const ENTRIES = 5000;
const VERBS = ['Fix', 'Add', 'Review', 'Speed up', 'Remove', 'Document', 'Test'];
const SUBJECTS = ['login redirect', 'avatar uploads', 'search ranking', 'invoice export', 'cache warm-up'];

export async function* history(rig: Rig, agents: number): AsyncGenerator<Row> {
  const { sandbox, tmux } = rig;
  await fillHistory(rig, ENTRIES - agents);
  const measured = [['history'], ['history', '--json'], ['history', 'login']];
  const node = (args: string[]) => () => timed(process.execPath, args, { ...sandbox.env, ...tmux.env() });
  const [floors, ...samples] = await interleave(15, node(['-e', '0']), ...measured.map((args) => node([CLI, ...args])));
  const floor = median(floors!);
  for (const [index, args] of measured.entries()) {
    const what = `\`${args.join(' ')}\` over 5,000`;
    yield { what, unit: 'ms', ours: median(samples[index]!), floor, limit: TIMES_FLOOR * floor };
  }

  await delay(IDLE_MS);
  const idleNode = await idleNodeMiB();
  yield {
    what: `Watcher memory after 30 s idle: ${plural(agents, 'agent')}, 5,000 in history`,
    unit: 'MiB',
    ours: residentMiB((await sandbox.watcherPid())!),
    floor: idleNode,
    limit: 2.25 * idleNode,
  };
}

/** Adds closed conversations to the stored files, and restarts the watcher on them. */
export async function fillHistory({ sandbox, tmux }: Rig, count: number) {
  await sandbox.killWatcher();
  const titles: object[] = [];
  const entries: Entry[] = [];
  for (let index = 0; index < count; index++) {
    const nativeId = randomUUID();
    const id = conversationKey('claude', nativeId);
    const text = `${VERBS[index % VERBS.length]} ${SUBJECTS[index % SUBJECTS.length]} for SHOP-${index}`;
    const folder = `${sandbox.home}/code/project-${index % 40}`;
    titles.push({ id, title: { text, source: 'generated' }, name: null, attempted: true });
    entries.push({
      id,
      agent: 'claude',
      nativeId,
      folder,
      branch: `feature/shop-${index}`,
      lastActiveAt: Date.now() - (count - index) * 60_000,
      transcript: `${sandbox.home}/.claude/projects/${folder.replaceAll('/', '-')}/${nativeId}.jsonl`,
      account: { command: 'claude', options: [], folders: { HOME: sandbox.home }, route: {} },
    });
  }
  const lines = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
  appendFileSync(sandbox.state.titles, lines(titles));
  appendFileSync(sandbox.state.history, lines(entries));
  await sandbox.watch(tmux.env());
  const listed = await (await sandbox.client()).request('history.list');
  if (listed.length < count) throw new Error(`Only ${listed.length} entries were read\n${sandbox.log()}`);
}
