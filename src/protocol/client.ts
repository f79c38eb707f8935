import { once } from 'node:events';
import { createConnection, type Socket } from 'node:net';
import { JSONRPCClient, JSONRPCErrorCode, JSONRPCErrorException, type JSONRPCResponse } from 'json-rpc-2.0';
import { causeOf, errorCode, UserError } from '../errors.ts';
import { isMultiplexerVariable } from '../multiplexers/catalog.ts';
import { setAwakeTimeout } from '../system/awake-timeout.ts';
import type { Environment } from '../system/environment.ts';
import { readText } from '../system/files.ts';
import { isObject, parseObject } from '../system/json.ts';
import { namespacesOf } from '../system/namespaces.ts';
import { statePaths } from '../system/paths.ts';
import { hasProc } from '../system/system-root.ts';
import type { Methods, Tab, TabChanges, Whereabouts } from './types.ts';
import { onLines, withSocketPath } from './wire.ts';

const LONGEST_REPLY = 64 * 1024 * 1024;
const ANSWER_TIMEOUT_MS = 15_000;
const OLDER_WATCHER =
  'the running watcher is of an older version; run `alera-titles stop`, then `alera-titles watch --daemon`';
/** These wait for a provider, whose timeout is the user's to set. */
const PATIENT_METHODS: ReadonlySet<keyof Methods> = new Set(['aiText.agentTitle.generate', 'aiText.agentTitle.try']);
/** These wait for a shell and an agent to start. */
const SLOW_METHODS: ReadonlySet<keyof Methods> = new Set(['history.resume', 'history.restore']);

export class WatcherError extends UserError {
  readonly code: number;

  constructor(message: string, code: number) {
    super(message);
    this.code = code;
  }
}

export class WatcherClient {
  readonly closed: Promise<void>;
  onChanges: ((changes: TabChanges) => void) | undefined;
  onSettingsChange: (() => void) | undefined;
  /** The process whose environment a provider gets where the pane has no agent to lend its own. */
  lender: number | undefined = pidForWatcher();
  readonly #socket: Socket;
  readonly #rpc: JSONRPCClient;

  constructor(socket: Socket) {
    this.#socket = socket;
    this.#rpc = new JSONRPCClient((request) => void socket.write(`${JSON.stringify(request)}\n`));
    this.closed = new Promise((resolve) => socket.once('close', () => resolve()));
    void this.closed.then(() => this.#rpc.rejectAllPendingRequests('the watcher went away; try again'));
    socket.on('error', () => socket.destroy());
    onLines(socket, LONGEST_REPLY, (line) => {
      const message = parseObject(line);
      if (message?.method === 'tabs.changed') this.onChanges?.(message.params as TabChanges);
      else if (message?.method === 'settings.changed') this.onSettingsChange?.();
      else if (message) this.#rpc.receive(message as unknown as JSONRPCResponse);
    });
  }

  async request<Name extends keyof Methods>(
    method: Name,
    ...[params]: Parameters<Methods[Name]>
  ): Promise<ReturnType<Methods[Name]>> {
    if (this.#socket.destroyed) throw new UserError('the watcher went away; try again');
    const answer = this.#rpc.request(method, PATIENT_METHODS.has(method) ? withOwnEnvironment(params) : params);
    try {
      return await (PATIENT_METHODS.has(method) || SLOW_METHODS.has(method) ? answer : inTime(answer));
    } catch (error) {
      if (!(error instanceof JSONRPCErrorException)) throw error;
      throw new WatcherError(
        error.code === JSONRPCErrorCode.MethodNotFound ? OLDER_WATCHER : error.message,
        error.code,
      );
    }
  }

  /** Asks for a new title for the tab as the caller last saw it. */
  generate(tab: Tab, options: { bulk?: boolean } = {}): Promise<Tab & { title: string }> {
    return this.request('aiText.agentTitle.generate', {
      tabId: tab.tabId,
      expectedConversationId: tab.conversationId,
      expectedRevision: tab.revision,
      pid: this.lender,
      ...options,
    });
  }

  /** Resolves once the watcher has ended. One that was ending already gives no answer, which is no failure. */
  async stopWatcher(): Promise<void> {
    await this.request('watcher.stop').catch((error) => {
      if (!this.#socket.destroyed) throw error;
    });
    await this.closed;
  }

  close(): void {
    this.#socket.destroy();
  }
}

/** Without `/proc` the watcher cannot read the environment that we lend by our pid, so it goes along. */
function withOwnEnvironment(params: unknown): unknown {
  return !hasProc && isObject(params) && params.pid === process.pid ? { ...params, env: process.env } : params;
}

function inTime<Answer>(answer: PromiseLike<Answer>): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const cancelTimeout = setAwakeTimeout(() => {
      reject(new WatcherError(`the watcher does not answer; end the process named in ${statePaths().pid}`, 0));
    }, ANSWER_TIMEOUT_MS);
    void answer.then(resolve, reject).then(cancelTimeout);
  });
}

/** Takes a socket's path, or the environment to find the install by. Undefined when no watcher listens. */
export async function connect(at: Environment | string = process.env): Promise<WatcherClient | undefined> {
  const path = typeof at === 'string' ? at : statePaths(at).socket;
  try {
    const socket = withSocketPath(path, (address) => createConnection(address));
    await once(socket, 'connect');
    return new WatcherClient(socket);
  } catch (error) {
    if (['ENOENT', 'ECONNREFUSED', 'ENOTSOCK', 'ECONNRESET'].includes(errorCode(error) ?? '')) return undefined;
    throw new UserError(`cannot reach the watcher at ${path}: ${causeOf(error)}`);
  }
}

export function whereabouts(): Whereabouts {
  const variables = Object.entries(process.env).filter(([name]) => isMultiplexerVariable(name));
  return { env: Object.fromEntries(variables) as Record<string, string>, pid: pidForWatcher() };
}

/** Undefined in another pid namespace than the watcher's, where it would take our pid for some other process. */
function pidForWatcher(): number | undefined {
  const [, namespace] = readText(statePaths().identity).split('\n');
  return !namespace || namespace === namespacesOf('self')?.pid ? process.pid : undefined;
}
