import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { hookCommand } from '../src/agents/shared/hook-command.ts';
import { PS_FORMAT } from '../src/system/ps-rows.ts';
import { Sandbox } from '../test/helpers/sandbox.ts';
import { Tmux } from '../test/helpers/tmux.ts';
import { until } from '../test/helpers/wait.ts';
import { seesProc } from '../test/helpers/without-proc.ts';
import { interleave, median, timed } from './measure.ts';

export interface BenchPane {
  id: string;
  window: string;
  /** The process that stands in for the agent. Hooks name it as their caller. */
  pid: number;
}

/** The provider answers at once, so that the measured time is all our own. */
const PROVIDER = '#!/bin/sh\ncat >/dev/null\necho >>~/calls\necho "Model title"\n';
const BUSY = `exec node -e "setInterval(() => console.log('working on it'), 20)"`;

/** Real tmux and the real watcher, with titled agents in background windows. */
export class Rig {
  sandbox = new Sandbox();
  tmux!: Tmux;
  /** The measured pane. It prints all the time, as a working agent does. */
  busy!: BenchPane;
  provider = this.sandbox.write(`${this.sandbox.bin}/claude`, PROVIDER, 0o755);
  codex = this.sandbox.write(`${this.sandbox.bin}/codex`, PROVIDER, 0o755);
  #renames = new EventEmitter();
  #sessions = 0;

  static async start(agents: number) {
    const rig = new Rig();
    rig.tmux = await Tmux.start(rig.sandbox);
    await rig.sandbox.watch(rig.tmux.env());
    rig.busy = await rig.addPane(BUSY);
    for (let count = 1; count < agents; count++) {
      const pane = await rig.addPane();
      const session = await rig.begin(pane);
      await rig.hook(pane, {
        ...session,
        hook_event_name: 'UserPromptSubmit',
        prompt: `Fix the login loop on page ${count}`,
      });
    }
    await rig.settle();
    // tmux tells a control client of each rename, so the moment of a rename is known without polling.
    const control = spawn('tmux', ['-S', rig.tmux.socket, '-C', 'attach', '-f', 'no-output,ignore-size'], {
      env: rig.sandbox.env,
    });
    createInterface(control.stdout).on('line', (line) => {
      const [, window, name] = /^%window-renamed (\S+) (.*)/.exec(line) ?? [];
      if (window) rig.#renames.emit(window, name);
    });
    await once(control.stdout, 'data');
    return rig;
  }

  async addPane(command = 'exec sleep 100000'): Promise<BenchPane> {
    const row = await this.tmux.run('new-window', '-d', '-P', '-F', '#{pane_id} #{window_id} #{pane_pid}', command);
    const [id = '', window = '', pid] = row.split(' ');
    return { id, window, pid: Number(pid) };
  }

  shell(pane: BenchPane, line: string, input: string) {
    // An agent runs its hooks in its own folder.
    const env = { ...this.sandbox.env, ...this.tmux.env(pane.id), PWD: this.sandbox.project };
    return timed('sh', ['-c', line], env, input);
  }

  hook(pane: BenchPane, payload: object | string, agent = 'claude') {
    const line = hookCommand(this.sandbox.managed.hook, agent, "''", String(pane.pid));
    return this.shell(pane, line, typeof payload === 'string' ? payload : JSON.stringify(payload));
  }

  /** What a look at the processes adds to a floor: one `ps` where there is no `/proc`. */
  async timeOfLook() {
    if (seesProc) return 0;
    const look = () => timed(this.sandbox.system?.ps ?? 'ps', ['-A', ...PS_FORMAT], this.sandbox.env);
    return median((await interleave(9, look))[0]!);
  }

  newSession() {
    return { session_id: `session-${++this.#sessions}`, cwd: this.sandbox.project };
  }

  async begin(pane: BenchPane) {
    const session = this.newSession();
    await this.hook(pane, { ...session, hook_event_name: 'SessionStart', source: 'clear' });
    return session;
  }

  /** Resolves with the moment at which the window gets a matching name. */
  renamed(pane: BenchPane, wanted: RegExp) {
    return new Promise<number>((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`No name like ${wanted}\n${this.sandbox.log()}`)), 20_000);
      const listener = (name: string) => {
        if (!wanted.test(name)) return;
        resolve(performance.now());
        clearTimeout(timer);
        this.#renames.off(pane.window, listener);
      };
      this.#renames.on(pane.window, listener);
    });
  }

  async settle() {
    await until(
      'jobs to end',
      async () => (await this.sandbox.tabs()).every(({ status }) => status !== 'generating'),
      120_000,
    );
  }

  /** Pauses as a person would, so that work left over from one sample does not slow the next. */
  pause() {
    return delay(120);
  }
}
