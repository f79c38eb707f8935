import { appendFileSync, closeSync, constants, openSync, rmSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { Tmux } from '../test/helpers/tmux.ts';
import { until } from '../test/helpers/wait.ts';
import { cpuTime } from './cpu.ts';
import { percentile, type Row } from './measure.ts';
import type { BenchPane, Rig } from './rig.ts';

const STATE_CHANGES = 40;
const AGENTS = 20;
const SETTLING_MS = 5000;
const WORK_MS = 30_000;
const SPINNER = [...'⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏'];
/** One beat is one frame of a spinner. */
const BEAT_MS = 100;
const BEATS_PER_TRANSCRIPT_LINE = 10;
/** A tool call has two hooks, and an agent makes one every five seconds. */
const BEATS_PER_HOOK = 25;

function writeClaudeRecord({ sandbox }: Rig, { pid }: BenchPane, sessionId: string, status: string) {
  const record = { pid, sessionId, kind: 'interactive', status, statusUpdatedAt: Date.now() };
  sandbox.write(`.claude/sessions/${pid}.json`, JSON.stringify(record));
}

/** Esc in Claude's turn fires no hook, and shows only in its record. It comes at any moment after the prompt. */
export async function* silentChange(rig: Rig): AsyncGenerator<Row> {
  const { busy, tmux } = rig;
  const session = await rig.begin(busy);
  const shows = (state: string) => until(state, async () => (await tmux.format(busy.id, '#{@alera_state}')) === state);
  const delays: number[] = [];
  for (let run = 0; run < STATE_CHANGES; run++) {
    writeClaudeRecord(rig, busy, session.session_id, 'busy');
    await rig.hook(busy, { ...session, hook_event_name: 'UserPromptSubmit', prompt: 'Fix the login loop' });
    await shows('working');
    await delay((run * 1000) / STATE_CHANGES);
    const started = performance.now();
    writeClaudeRecord(rig, busy, session.session_id, 'idle');
    await shows('idle');
    delays.push(performance.now() - started);
  }
  rmSync(join(rig.sandbox.home, '.claude/sessions'), { recursive: true });
  const what = 'A change of state that fires no hook, to `@alera_state`';
  yield { what, unit: 'ms', ours: percentile(delays, 0.5) };
  yield { what: `${what}, p95`, unit: 'ms', ours: percentile(delays, 0.95), limit: 1000 };
}

/** Half are Claude and half Codex. A second server has the same spinners without us, which gives tmux's extra. */
export async function* agentsAtWork(rig: Rig): AsyncGenerator<Row> {
  if (process.platform !== 'linux') return;
  const { sandbox, tmux } = rig;
  const plain = await Tmux.start(sandbox, { name: 'plain' });
  const agents: { work(beat: number): Promise<void> }[] = [];
  for (let index = 0; index < AGENTS; index++)
    agents.push(await startAgent(rig, plain, index % 2 ? 'codex' : 'claude'));
  // This pane's output would count as tmux's extra.
  await tmux.run('kill-pane', '-t', rig.busy.id);
  // So would the rig's control client.
  await tmux.run('detach-client');
  for (const server of [tmux, plain]) await server.attach();
  await rig.settle();

  const pids = [(await sandbox.watcherPid())!, tmux.pid, plain.pid];
  const hooks: Promise<unknown>[] = [];
  let turn = 0;
  // Real agents are not in step, so each has its own moment within a beat.
  const timer = setInterval(() => {
    const index = turn % AGENTS;
    hooks.push(agents[index]!.work(Math.floor(turn++ / AGENTS) + index * 7));
  }, BEAT_MS / AGENTS);
  await delay(SETTLING_MS);
  const [watcher, ours, theirs] = await loadOf(pids);
  await tmux.run('set', '-g', '@alera-labels', 'off');
  await delay(SETTLING_MS);
  const [watcherAgain, unlabelled, theirsAgain] = await loadOf(pids);
  clearInterval(timer);
  await Promise.all(hooks);
  const working = (await sandbox.tabs()).filter(({ state }) => state === 'working');
  if (working.length !== AGENTS) throw new Error(`Only ${working.length} agents were seen at work`);

  const what = `CPU with ${AGENTS} agents at work`;
  yield { what: `${what}: the watcher and its children`, unit: '%', ours: watcher! };
  yield { what: `${what}: the tmux server`, unit: '%', ours: ours!, floor: theirs! };
  yield { what, unit: '%', ours: watcher! + ours! - theirs!, floor: 0, limit: 2 };
  yield { what: `${what}, with labels off`, unit: '%', ours: watcherAgain! + unlabelled! - theirsAgain!, floor: 0 };
}

async function loadOf(pids: number[]) {
  const before = pids.map(cpuTime);
  await delay(WORK_MS);
  return pids.map((pid, index) => ((cpuTime(pid) - before[index]!) / WORK_MS) * 100);
}

async function startAgent(rig: Rig, plain: Tmux, agent: string) {
  const pane = await rig.addPane();
  const twin = await plain.newWindow('exec sleep 100000');
  const terminals = [await rig.tmux.format(pane.id, '#{pane_tty}'), await plain.format(twin, '#{pane_tty}')].map(
    (tty) => openSync(tty, constants.O_WRONLY | constants.O_NOCTTY),
  );
  rig.sandbox.onDispose(() => terminals.forEach((terminal) => closeSync(terminal)));
  const transcript = rig.sandbox.write(`transcripts/${pane.pid}.jsonl`, '');
  const session = { ...rig.newSession(), transcript_path: transcript };
  const send = (event: string, fields: object) =>
    rig.hook(pane, { ...session, hook_event_name: event, ...fields }, agent);
  if (agent === 'claude') writeClaudeRecord(rig, pane, session.session_id, 'busy');
  await send('SessionStart', { source: 'startup' });
  await send('UserPromptSubmit', { prompt: `Fix the login loop on page ${pane.pid}` });

  async function work(beat: number) {
    // In tmux, Claude animates its screen but not its terminal title.
    const frame = SPINNER[beat % SPINNER.length];
    const output = `\r${frame} Working${agent === 'codex' ? `\u001B]2;${frame} project\u0007` : ''}`;
    // The servers take turns to go first, as the second finds tmux's code in the processor's cache.
    for (const terminal of beat % 2 ? terminals : terminals.toReversed()) writeSync(terminal, output);
    if (beat % BEATS_PER_TRANSCRIPT_LINE === 0) {
      appendFileSync(transcript, `${JSON.stringify({ type: 'response_item', payload: 'words '.repeat(300) })}\n`);
    }
    if (beat % BEATS_PER_HOOK !== 0) return;
    const event = beat % (2 * BEATS_PER_HOOK) === 0 ? 'PreToolUse' : 'PostToolUse';
    await send(event, { tool_name: 'Bash', tool_input: { command: `npm test -- part-${beat}` } });
  }
  return { work };
}
