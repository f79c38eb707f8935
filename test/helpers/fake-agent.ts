import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, mkdtempSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { hookCommand } from '../../src/agents/shared/hook-command.ts';
import { packageRoot } from '../../src/package.ts';
import { processes } from '../../src/system/processes.ts';
import { shellQuote } from '../../src/text/shell-quote.ts';
import type { Sandbox } from './sandbox.ts';
import { until } from './wait.ts';

/** Anything that can type into a pane's shell. */
interface Terminal {
  sandbox: Sandbox;
  type(pane: string, line: string): Promise<unknown>;
}

type Variables = Record<string, string>;

/** A process on a pane's terminal that runs the real hook the way an agent does. */
export class FakeAgent {
  sandbox: Sandbox;
  pane: string;
  name: string;
  folder: string;
  pid = 0;
  /** The id that `start`, `prompt` and `event` report. */
  session: string = randomUUID();
  #jobs = 0;

  constructor(sandbox: Sandbox, pane: string, name: string) {
    this.sandbox = sandbox;
    this.pane = pane;
    this.name = name;
    this.folder = mkdtempSync(join(sandbox.root, 'agent-'));
  }

  static async launch(
    terminal: Terminal,
    pane: string,
    { name = 'claude', args = [] as string[], env = {} as Variables, wrap = (line: string) => line } = {},
  ) {
    const agent = new FakeAgent(terminal.sandbox, pane, name);
    const program = join(agent.folder, name);
    symlinkSync(join(packageRoot, 'test/fixtures/fake-agent.sh'), program);
    execFileSync('mkfifo', [join(agent.folder, 'jobs')]);
    await terminal.type(
      pane,
      wrap(`${assignments({ ...env, FAKE_AGENT: agent.folder })} ${[program, ...args].map(shellQuote).join(' ')}`),
    );
    const pidFile = join(agent.folder, 'pid');
    agent.pid = await until('the agent', () => Number(existsSync(pidFile) && readFileSync(pidFile, 'utf8')));
    return agent;
  }

  /** Runs shell text inside the agent's process, and waits for it. */
  async run(script: string, timeout?: number) {
    const job = this.sandbox.write(join(this.folder, `job-${this.#jobs++}`), script);
    appendFileSync(join(this.folder, 'jobs'), `${job}\n`);
    await until('the agent to finish a job', () => existsSync(`${job}.done`), timeout);
  }

  /** The shell text that runs the hook once. A string or bytes go as they are. */
  hookLine(payload: object | string, { args = [this.name], env = {} as Variables } = {}) {
    const body = typeof payload === 'string' || payload instanceof Uint8Array ? payload : JSON.stringify(payload);
    const file = this.sandbox.write(join(this.folder, `payload-${this.#jobs++}`), body);
    // Outside the quotes, dash would redirect the agent's own input, and so make it look like a piped run.
    const command = `exec <${file}; ${hookCommand(this.sandbox.managed.hook, ...args)}`;
    return `${assignments(env)} sh -c ${shellQuote(command)}\n`;
  }

  send(payload: object | string, options?: { args?: string[]; env?: Variables }) {
    return this.run(this.hookLine(payload, options));
  }

  /** In the shape that Claude Code sends. */
  payload(event: string, fields: object = {}) {
    return { session_id: this.session, cwd: this.sandbox.project, hook_event_name: event, ...fields };
  }

  event(event: string, fields?: object) {
    return this.send(this.payload(event, fields));
  }

  /** Begins a new conversation, or with `session` returns to that one. */
  start(source = 'startup', session: string = randomUUID()) {
    this.session = session;
    return this.event('SessionStart', { source });
  }

  prompt(prompt: string) {
    return this.event('UserPromptSubmit', { prompt });
  }

  print(text: string) {
    return this.run(`cat ${this.sandbox.write(join(this.folder, `output-${this.#jobs++}`), `${text}\n`)}`);
  }

  /** Ends it from inside, which also works in a sandbox, where its pid means another process than out here. */
  quit() {
    return this.run('(while [ ! -e "$job.done" ]; do sleep 0.02; done; kill -9 $$) &');
  }

  async kill() {
    process.kill(this.pid, 'SIGKILL');
    await until('the agent to die', () => !processes.inspect(this.pid));
  }
}

/** For a daemon, which runs in no pane. */
export function noTerminal(sandbox: Sandbox): Terminal {
  return {
    sandbox,
    async type(_, line) {
      const child = spawn('sh', ['-c', `exec env ${line}`], { env: sandbox.env, detached: true, stdio: 'ignore' });
      sandbox.onDispose(() => child.kill('SIGKILL'));
    },
  };
}

function assignments(env: Variables) {
  return Object.entries(env)
    .map(([name, value]) => `${name}=${shellQuote(value)}`)
    .join(' ');
}
