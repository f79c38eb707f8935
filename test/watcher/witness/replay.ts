import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { FakeAgent } from '../../helpers/fake-agent.ts';
import { createScene } from '../../helpers/scene.ts';
import { until } from '../../helpers/wait.ts';

/** One step of a recorded walk. `state`, `ticket` and `name` are what the agent's screen showed after it. */
export interface Step {
  step: string;
  state: string;
  ticket?: string;
  name?: string;
  hooks: { event: string; payload: object }[];
  files: { path: string; keptLines: number; text: string }[];
  terminalTitle: string;
}

export function recordedWalk(cli: string): Step[] {
  const text = readFileSync(new URL(`../../fixtures/recordings/${cli}/walk.ndjson`, import.meta.url), 'utf8');
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** A stand-in that sends and writes what the real agent did. Its provider answers with the prompt's ticket. */
export async function replayScene(name: string, args: string[] = []) {
  const scene = await createScene({ settings: { provider: 'command', command: 'titler' } });
  const { sandbox, tmux, tab } = scene;
  sandbox.write(join(sandbox.bin, 'titler'), `#!/bin/sh\necho "Solved $(grep -o 'JOB-[0-9]*' | head -n 1)"\n`, 0o755);
  const agent = await FakeAgent.launch(tmux, await tmux.newWindow(), { name, args });
  const times = new Map<string, number>();
  let latest = 0;

  /** Each recorded moment becomes the one at which it is first played. */
  function moved(step: Step): Step {
    const text = JSON.stringify(step)
      .replaceAll('/home/user', sandbox.home)
      .replace(/(process-\d+-)\d+/g, `$1${agent.pid}`);
    const moment = /\d{4}-\d\d-\d\dT[\d:]{8}\.\d{3}Z|(?<="timestamp":)\d{13}/g;
    const timeOf = (found: string) => String(new Date(Number(found) || found).getTime());
    const fresh = [...new Set(text.match(moment)?.map(timeOf))].filter((time) => !times.has(time)).sort();
    fresh.forEach((time) => times.set(time, (latest = Math.max(latest + 1, Date.now()))));
    return JSON.parse(
      text.replace(moment, (found) => {
        const time = times.get(timeOf(found))!;
        return Number(found) ? String(time) : new Date(time).toISOString();
      }),
    );
  }

  async function perform(recorded: Step) {
    const { step, hooks, files, terminalTitle } = moved(recorded);
    // File times run a few milliseconds behind the clock.
    await until('those moments to pass', () => Date.now() > latest + 10);
    if (step === 'restart') await sandbox.killWatcher().then(() => sandbox.watch());
    if (step === 'reset') await tmux.cli(agent.pane, 'reset');
    for (const { path, keptLines, text } of files) {
      const file = join(sandbox.home, path);
      const kept = existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, keptLines) : [];
      sandbox.write(file, [...kept, text].join('\n'));
    }
    const title = sandbox.write(join(agent.folder, 'title'), `\x1b]2;${terminalTitle}\x07`);
    const calls = hooks.map(({ event, payload }) => agent.hookLine(payload, { args: event ? [name, event] : [name] }));
    await agent.run(`cat ${title}\n${calls.join('')}`);
  }

  /** Performs each step, and waits until we show what the agent's screen did. */
  async function play(steps: Step[]) {
    for (const [index, step] of steps.entries()) {
      await perform(step);
      const title = step.name ?? (step.ticket ? `Solved ${step.ticket}` : null);
      await expect
        .poll(() => tab(agent.pane), { message: `step ${index}, ${step.step}` })
        .toMatchObject({ state: step.state, title });
    }
  }
  return { ...scene, agent, perform, play };
}

/** The steps before the first of this kind, that step, and those after it. */
export function splitAt(steps: Step[], kind: string): [Step[], Step, Step[]] {
  const index = steps.findIndex(({ step }) => step.startsWith(kind));
  return [steps.slice(0, index), steps[index]!, steps.slice(index + 1)];
}
