import { request as httpRequest, type IncomingMessage } from 'node:http';
import type { ServerCall } from '../agents/types.ts';
import { causeOf, errorCode, UserError } from '../errors.ts';
import type { Settings } from '../settings/schema.ts';
import type { Environment } from '../system/environment.ts';
import { isObject, parseObject, textOf, type JsonObject } from '../system/json.ts';
import { knownCause } from './failure.ts';

const LONGEST_BODY = 256 * 1024;

/** No one switch turns thinking off on every local server, and hosted ones may reject any of these. */
const HINTS = {
  max_tokens: 256,
  temperature: 0.2,
  reasoning_effort: 'none',
  chat_template_kwargs: { enable_thinking: false },
};

interface Completion {
  choices?: { message?: { content?: unknown }; finish_reason?: unknown }[];
  error?: unknown;
}

/** One OpenAI-compatible chat completion. */
export async function askHttp(
  { system, user }: { system: string; user: string },
  settings: Settings,
  env: Environment,
  signal: AbortSignal,
): Promise<string> {
  const { 'http.baseUrl': baseUrl, 'http.apiKeyEnv': keyVariable, model } = settings;
  if (!baseUrl) throw new UserError('no server is set; run `alera-titles config set http.baseUrl URL`');
  const key = keyVariable && env[keyVariable];
  if (keyVariable && !key) throw new UserError(`the variable ${keyVariable} is not set`);

  const url = new URL(baseUrl);
  url.pathname = `${url.pathname.replace(/(\/chat\/completions)?\/*$/, '')}/chat/completions`;
  const messages = [
    { role: 'system', content: system },
    { role: 'user', content: user },
  ];
  const plain = { ...(model && { model }), stream: false, messages };
  const authorization = key && `Bearer ${key}`;
  let response = await post(url, authorization, { ...plain, ...HINTS }, signal);
  if (response.status === 400 || response.status === 422) response = await post(url, authorization, plain, signal);

  if (!model && [400, 404, 422].includes(response.status) && /\bmodel\b/i.test(response.body)) {
    throw new UserError('the server needs a model; run `alera-titles config set model NAME`');
  }
  return replyIn(answerOf(response) ?? {});
}

function replyIn({ choices, error }: Completion): string {
  const choice = choices?.[0];
  // Gateways report an upstream failure with status 200.
  if (!choice && error) throw new UserError(knownCause(JSON.stringify(error)) ?? 'the server reported an error');
  if (!choice) throw new UserError('the answer is not a chat completion; check http.baseUrl');
  const content = choice.message?.content;
  const parts = Array.isArray(content) ? content.map((part) => isObject(part) && part.text) : [content];
  const text = parts.map((part) => textOf(part) ?? '').join('');
  if (choice.finish_reason !== 'length') return text;
  const thought = !text || /^\s*<think/.test(text);
  throw new UserError(thought ? 'the model spent its whole answer thinking' : 'its reply was cut off');
}

export async function askServer(call: ServerCall, signal: AbortSignal): Promise<string> {
  return call.replyIn(answerOf(await post(call.url, call.authorization, call.body, signal)) ?? {}) ?? '';
}

function answerOf({ status, body }: { status: number; body: string }): JsonObject | undefined {
  if (status === 200) return parseObject(body);
  const cause = knownCause(String(status)) ?? knownCause(body);
  throw new UserError(`the server answered HTTP ${status}${cause ? ` (${cause})` : ''}`);
}

/** Not `fetch`, whose parser would stay in the watcher's memory, and which would follow a redirect elsewhere. */
async function post(
  url: URL,
  authorization: string | undefined,
  body: JsonObject,
  signal: AbortSignal,
): Promise<{ status: number; body: string }> {
  const send = url.protocol === 'https:' ? (await import('node:https')).request : httpRequest;
  const headers = { 'content-type': 'application/json', ...(authorization && { authorization }) };
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      send(url, { method: 'POST', headers, signal, agent: false }, resolve)
        .on('error', reject)
        .end(JSON.stringify(body));
    });
    let text = '';
    for await (const chunk of response.setEncoding('utf8')) {
      text += chunk;
      if (text.length > LONGEST_BODY) throw new UserError(`the server sent more than ${LONGEST_BODY / 1024} KiB`);
    }
    return { status: response.statusCode ?? 0, body: text };
  } catch (error) {
    signal.throwIfAborted();
    throw errorCode(error) ? new UserError(`cannot reach ${url.host} (${causeOf(error)})`) : error;
  }
}
