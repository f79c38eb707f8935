import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { processes } from '../../src/system/processes.ts';
import { FakeAgent } from '../helpers/fake-agent.ts';
import type { Sandbox } from '../helpers/sandbox.ts';
import type { Tmux } from '../helpers/tmux.ts';
import { until } from '../helpers/wait.ts';
import { systemHasProc } from '../helpers/without-proc.ts';

export const SOAK = process.env.SOAK === '1';

/** The size for `npm test`, or for `npm run soak`. */
export const size = (quick: number, soak: number) => (SOAK ? soak : quick);

export const LIMIT = size(120_000, 1_800_000);

/** Seeded numbers from 0 to `max`, such as the moments at which a fault strikes. */
export function seeded(count: number, max: number) {
  return fc.sample(fc.noBias(fc.nat(max)), { seed: Number(process.env.SEED ?? 20270101), numRuns: count });
}

/** A provider that notes each call's ticket, and answers "Solved TICKET". */
export function ticketProvider(before = '') {
  return {
    provider: 'command',
    command: `ticket=$(grep -o 'JOB-[0-9]*' | head -n 1); echo "$ticket $$" >>~/calls; ${before} echo "Solved $ticket"`,
  };
}

export function ticketCalls(sandbox: Sandbox) {
  const file = join(sandbox.home, 'calls');
  const lines = existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : [];
  return lines.map((line) => ({ ticket: line.split(' ')[0]!, pid: Number(line.split(' ')[1]) }));
}

/** The shell text for a new conversation and its first prompt. */
export function newTask(agent: FakeAgent, ticket: number) {
  agent.session = `session-${ticket}`;
  const events = [
    agent.payload('SessionStart', { source: 'clear' }),
    agent.payload('UserPromptSubmit', { prompt: `Fix JOB-${ticket}` }),
  ];
  return events.map((payload) => agent.hookLine(payload)).join('');
}

export async function launchAgents(tmux: Tmux, count: number) {
  const agents: FakeAgent[] = [];
  while (agents.length < count) agents.push(await FakeAgent.launch(tmux, await tmux.newWindow()));
  return agents;
}

/** The tabs, once no job runs. */
export function settledTabs(sandbox: Sandbox) {
  return until(
    'all jobs to end',
    async () => {
      const tabs = await sandbox.tabs();
      return tabs.every(({ status }) => status !== 'generating') ? tabs : undefined;
    },
    120_000,
  );
}

export async function windowNames(tmux: Tmux) {
  const rows = (await tmux.run('list-panes', '-a', '-F', '#{pane_id} #{window_name}')).split('\n');
  return Object.fromEntries(rows.map((row) => [row.split(' ')[0]!, row.slice(row.indexOf(' ') + 1)]));
}

export function watcherPids(sandbox: Sandbox) {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=', '-o', 'command='], { encoding: 'utf8' });
  const pids = [...rows.matchAll(/^ *(\d+) alera-titles *$/gm)].map((match) => Number(match[1]));
  return pids.filter((pid) => belongsTo(sandbox, pid));
}

/** Without /proc a watcher's variables cannot be read, but the socket that it holds is in its sandbox. */
function belongsTo(sandbox: Sandbox, pid: number) {
  if (systemHasProc) return processes.environment(pid)?.HOME === sandbox.home;
  return spawnSync('lsof', ['-a', '-U', '-p', String(pid), '-Fn'], { encoding: 'utf8' }).stdout.includes(sandbox.root);
}

let delivered = 0;

/** Writes what the hook would, for volumes at which running it would take minutes. */
export function deliver(agent: FakeAgent, payload: object | string) {
  const { inbox } = agent.sandbox.state;
  const name = String(++delivered);
  const body = typeof payload === 'string' ? payload : JSON.stringify(payload);
  writeFileSync(join(inbox, `.${name}`), ['1', 'claude', '', agent.pid, '', '\n', body].join('\0'));
  renameSync(join(inbox, `.${name}`), join(inbox, name));
}
