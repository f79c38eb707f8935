import { isInPane } from '../../multiplexers/catalog.ts';
import { TEST_AGENT, type Unplaced } from '../../protocol/types.ts';
import type { ProcessIdentity } from '../../system/process-table.ts';
import { isRunning } from '../../system/processes.ts';
import type { Log } from '../log.ts';
import { senderOf, type AgentEvent } from './agent-event.ts';
import type { Envelope } from './envelope.ts';

const KEPT_UNPLACED = 20;
const KEPT_TESTS = 10;

/** What `doctor` is told of past events: when each agent's hooks last ran, and which events found no pane. */
export class EventDiagnostics {
  readonly lastEventAt: Record<string, number> = {};
  testEvents: string[] = [];
  readonly #log: Log;
  /** By source: a process, or a conversation of a shared server. */
  readonly #unplaced = new Map<string, Unplaced & { sender?: ProcessIdentity }>();
  readonly #openSandboxes = new Set<string>();

  constructor(log: Log) {
    this.#log = log;
  }

  get unplaced(): Unplaced[] {
    return [...this.#unplaced.values()].map(({ sender, ...event }) => ({
      ...event,
      inPane: sender && isRunning(sender),
    }));
  }

  /** Notes the files that never become an event with a sender: `doctor`'s tests, and hooks in a sandbox that we cannot see into. */
  received(envelope: Envelope): void {
    const { agent, event, sandbox, at } = envelope;
    if (agent === TEST_AGENT) this.testEvents = [...this.testEvents, event].slice(-KEPT_TESTS);
    else if (sandbox && senderOf(envelope)) this.#openSandboxes.add(sandbox.namespace);
    // In a sandbox that we have seen into, a sender that is not found has merely exited.
    else if (sandbox && !this.#openSandboxes.has(sandbox.namespace)) {
      this.lastEventAt[agent] = Math.round(at);
      const reason = 'it runs in a sandbox or container that has process ids of its own, and was not found there';
      this.#unplaced.set(`sandboxed ${agent}`, { agent, reason, at: Math.round(at) });
    }
  }

  arrived({ agent, at, signal }: AgentEvent): void {
    // The shell's reports say nothing of whether the agent's own hooks work.
    if (signal.type !== 'launch' && signal.type !== 'exit') this.lastEventAt[agent] = Math.round(at);
  }

  hadNoPane(source: string): boolean {
    return this.#unplaced.has(source);
  }

  foundPane(source: string): void {
    this.#unplaced.delete(source);
  }

  foundNoPane(source: string, { agent, at, signal, shared, sender, env }: AgentEvent, reason: string): void {
    // An agent that ends because its pane has closed is nothing for `doctor` to report.
    if (signal.type === 'end' || signal.type === 'exit') return;
    const isUsed = sender.tty !== '' && isInPane(env);
    this.#unplaced.delete(source);
    this.#unplaced.set(source, {
      agent,
      reason,
      fix: shared?.fix,
      at: Math.round(at),
      sender: isUsed ? sender : undefined,
    });
    if (this.#unplaced.size > KEPT_UNPLACED) this.#unplaced.delete(this.#unplaced.keys().next().value ?? '');
    this.#log.write(`found no pane for ${agent}: ${reason}`);
  }
}
