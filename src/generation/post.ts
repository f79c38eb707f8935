import type { IncomingMessage } from 'node:http';
import { causeOf, errorCode, UserError } from '../errors.ts';
import type { Environment } from '../system/environment.ts';
import { parseObject, type JsonObject } from '../system/json.ts';
import { knownCause, MODEL_NOT_OFFERED, OVERLOADED, TurnedAway } from './failure.ts';

const LONGEST_BODY = 256 * 1024;

export interface Endpoint {
  url: URL;
  authorization: string | undefined;
  /** Its proxy variables count. Without it, the connection is direct. */
  env?: Environment;
}

export interface Response {
  status: number;
  body: string;
  retryAfter: string | undefined;
}

/** It does not use `fetch`, whose parser would stay in the watcher's memory, and which follows redirects to other hosts. */
export async function post(endpoint: Endpoint, body: JsonObject, signal: AbortSignal): Promise<Response> {
  const { url, authorization, env = {} } = endpoint;
  // Most watchers never post, and these modules would take over a megabyte of their memory.
  const { request: send } = url.protocol === 'https:' ? await import('node:https') : await import('node:http');
  const { agentThrough, proxyFor } = await import('./proxy.ts');
  signal.throwIfAborted();
  const headers = { 'content-type': 'application/json', ...(authorization && { authorization }) };
  const proxy = proxyFor(url, env);
  const agent = proxy ? agentThrough(proxy, url, signal) : false;
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      // A request that still waits for its proxy does not report the abort by itself.
      signal.addEventListener('abort', reject);
      send(url, { method: 'POST', headers, signal, agent }, resolve).on('error', reject).end(JSON.stringify(body));
    });
    let text = '';
    for await (const chunk of response.setEncoding('utf8')) {
      text += chunk;
      if (text.length > LONGEST_BODY) throw new UserError(`the server sent more than ${LONGEST_BODY / 1024} KiB`);
    }
    return { status: response.statusCode ?? 0, body: text, retryAfter: response.headers['retry-after'] };
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof UserError || !(proxy || errorCode(error))) throw error;
    const way = proxy ? ` through the proxy ${proxy.host}` : '';
    throw new UserError(`cannot reach ${url.host}${way}${errorCode(error) ? ` (${causeOf(error)})` : ''}`);
  }
}

/** The JSON of a response that succeeded. For any other response it throws the cause. */
export function answerOf({ status, body, retryAfter }: Response): JsonObject {
  if (status === 200) return parseObject(body) ?? {};
  const cause = causeOfStatus(status, knownCause(body));
  const message = `the server answered HTTP ${status}${cause ? ` (${cause})` : ''}`;
  const wait = status === 429 || cause === OVERLOADED ? millisecondsIn(retryAfter) : undefined;
  if (wait !== undefined)
    throw new TurnedAway(`${message}, and wants a pause of ${Math.ceil(wait / 1000)} s`, cause, wait);
  throw cause === OVERLOADED || cause === MODEL_NOT_OFFERED ? new TurnedAway(message, cause) : new UserError(message);
}

/** Servers and gateways report a model that they do not offer under many statuses, so there the body decides. */
function causeOfStatus(status: number, inBody: string | undefined): string | undefined {
  if (status === 403) return inBody ?? MODEL_NOT_OFFERED;
  const isAboutModel = inBody === MODEL_NOT_OFFERED && ![429, 503, 529].includes(status);
  return isAboutModel ? inBody : (knownCause(String(status)) ?? inBody);
}

/** `Retry-After` holds a number of seconds or a date. */
function millisecondsIn(retryAfter = ''): number | undefined {
  const wait = /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}
