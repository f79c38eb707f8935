import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { plural } from '../src/ui/text.ts';
import { until } from '../test/helpers/wait.ts';
import { interleave, median, percentile, timed, type Row } from './measure.ts';
import type { BenchPane, Rig } from './rig.ts';

/** The floor writes a new file each time, as our hook does. ext4 flushes a replaced file, which would slow the floor. */
const FLOOR_HOOK = 'cat >f && mv f g$$';
const RUNS = 40;

const TASKS = [
  'Could you find out why the checkout total is off by one cent for orders that mix two currencies?',
  'The nightly import of supplier prices hangs at row 40000, please look at importer/batch.py first',
  'Write a migration that splits users.name into first and last name, and keep the old API working',
  '订单导出的 CSV 文件在 Excel 里打开是乱码，帮我修一下',
  'Warum schlägt der Docker-Build auf dem Mac fehl, seit wir auf Node 22 umgestellt haben?',
];

const PROMPT_SIZES = { '100 B': 0, '2 MB': 2_000_000 };
let asked = 0;

/** Every prompt holds a ticket id, which its draft keeps. That is how the draft is recognised in the window name. */
function promptPayload(session: object, padding: number) {
  const line = '2026-05-01T10:00:00Z INFO worker picked up batch 7 from "queue"\n';
  const prompt = `JOB-${++asked}: ${TASKS[asked % TASKS.length]}\n\n${line.repeat(padding / line.length)}`;
  return JSON.stringify({ ...session, hook_event_name: 'UserPromptSubmit', prompt });
}

async function timeUntil(shown: Promise<number>, act: () => Promise<unknown>) {
  const started = performance.now();
  await act();
  return (await shown) - started;
}

function floorOfDraft(rig: Rig, pane: BenchPane, padding: number) {
  return async () => {
    const payload = promptPayload({}, padding);
    const line = `${FLOOR_HOOK} && tmux rename-window -t ${pane.id} floor-${asked}`;
    const time = await timeUntil(rig.renamed(pane, /^floor/), () => rig.shell(pane, line, payload));
    await rig.tmux.run('set', '-wu', '-t', pane.id, 'automatic-rename');
    await rig.pause();
    return time;
  };
}

export async function* latency(rig: Rig, panes: number): AsyncGenerator<Row> {
  const { busy } = rig;
  for (const [size, padding] of Object.entries(PROMPT_SIZES)) {
    const where = `${plural(panes, 'pane')}, ${size}`;
    const blocked: number[] = [];
    const titles: number[] = [];
    const [floorHook, floorDraft, provider, drafts] = await interleave(
      RUNS,
      () => rig.shell(busy, FLOOR_HOOK, promptPayload({}, padding)),
      floorOfDraft(rig, busy, padding),
      () => timed(rig.provider, [], rig.sandbox.env, 'request'),
      async () => {
        const payload = promptPayload(await rig.begin(busy), padding);
        await rig.pause();
        const [draft, title] = [rig.renamed(busy, /JOB-/), rig.renamed(busy, /^Model title/)];
        const started = performance.now();
        blocked.push(await rig.hook(busy, payload));
        titles.push((await title) - started);
        await rig.pause();
        return (await draft) - started;
      },
    );
    const [hook, draft] = [median(floorHook!), median(floorDraft!)];
    const small = padding === 0;
    yield {
      what: `Agent blocked per hook: ${where}`,
      unit: 'ms',
      ours: median(blocked),
      floor: hook,
      limit: 1.5 * hook,
    };
    yield {
      what: `Enter to draft: ${where}`,
      unit: 'ms',
      ours: median(drafts!),
      floor: draft,
      limit: small ? 3 * draft : 150,
    };
    if (small) {
      const floor = percentile(floorDraft!, 0.95);
      yield {
        what: `Enter to draft, p95: ${where}`,
        unit: 'ms',
        ours: percentile(drafts!, 0.95),
        floor,
        limit: 50,
      };
    }
    const added = median(titles) - median(provider!);
    yield {
      what: `Time added to the provider's own: ${where}`,
      unit: 'ms',
      ours: added,
      floor: draft,
      limit: small ? 35 : undefined,
    };
  }
}

/** Some agents send no hook before the first prompt, so the watcher must find the pane and name it in one go. */
export async function* firstContact(rig: Rig, panes: number): AsyncGenerator<Row> {
  const [floor, ours] = await interleave(10, floorOfDraft(rig, rig.busy, 0), async () => {
    const pane = await rig.addPane();
    await rig.pause();
    const time = await timeUntil(rig.renamed(pane, /JOB-|^Model title/), async () =>
      rig.hook(pane, promptPayload(await rig.begin(pane), 0)),
    );
    await rig.settle();
    await rig.tmux.run('kill-pane', '-t', pane.id);
    await rig.pause().then(rig.pause);
    return time;
  });
  yield {
    what: `Start and prompt together to draft, unknown pane: ${plural(panes, 'pane')}`,
    unit: 'ms',
    ours: median(ours!),
    floor: median(floor!) + (await rig.timeOfLook()),
  };
}

/** Times the first prompt that a new watcher handles, and a prompt whose hook has to start the watcher. */
export async function* coldStart(rig: Rig): AsyncGenerator<Row> {
  const sample = (restart: boolean) => async () => {
    if (restart) await rig.sandbox.killWatcher().then(() => rig.sandbox.watch());
    const payload = promptPayload(await rig.begin(rig.busy), 0);
    await rig.settle();
    if (!restart) await rig.sandbox.killWatcher();
    await rig.pause().then(rig.pause);
    const time = await timeUntil(rig.renamed(rig.busy, /JOB-/), () => rig.hook(rig.busy, payload));
    await rig.settle();
    return time;
  };
  const node = async () => {
    // The command that started the watcher works on for a moment, which would slow the floor.
    await until('the starter to end', () => !existsSync(join(rig.sandbox.state.folder, 'starter.pid')));
    await rig.pause();
    return timed(process.execPath, ['-e', '0'], rig.sandbox.env);
  };
  const [fresh, absent, bare] = await interleave(10, sample(true), sample(false), node);
  const floor = median(bare!) + (await rig.timeOfLook());
  yield { what: "Enter to draft: a new watcher's first prompt", unit: 'ms', ours: median(fresh!) };
  yield { what: 'Enter to draft: no watcher running', unit: 'ms', ours: median(absent!), floor, limit: 6 * floor };
}
