import { UserError } from '../errors.ts';
import type { Settings } from '../settings/schema.ts';
import type { Environment } from '../system/environment.ts';
import { isObject, textOf } from '../system/json.ts';
import { knownCause } from './failure.ts';
import { answerOf, post } from './post.ts';
import { modelAdvice, sendAtMostTwice, type Attempt } from './second-try.ts';

/** A title needs few tokens. This leaves room for a model that cannot be kept from thinking first. */
const MOST_TOKENS = 8192;

/** Local servers each have their own field for turning thinking off. A hosted server may reject any of these fields. */
const HINTS = {
  max_tokens: MOST_TOKENS,
  temperature: 0.2,
  reasoning_effort: 'none',
  chat_template_kwargs: { enable_thinking: false },
};

interface Completion {
  choices?: { message?: { content?: unknown }; finish_reason?: unknown }[];
  error?: unknown;
}

/** Asks an OpenAI-compatible server for one chat completion. */
export async function askHttp(
  { system, user }: { system: string; user: string },
  settings: Settings,
  env: Environment,
  attempt: Attempt,
): Promise<string> {
  const { 'http.baseUrl': baseUrl, 'http.apiKeyEnv': keyVariable, model } = settings;
  if (!baseUrl) throw new UserError('no server is set; run `alera-titles config set http.baseUrl URL`');
  const key = keyVariable && env[keyVariable];
  if (keyVariable && !key) throw new UserError(`the variable ${keyVariable} is not set`);

  const url = new URL(baseUrl);
  url.pathname = `${url.pathname.replace(/(\/chat\/completions)?\/*$/, '')}/chat/completions`;
  const endpoint = { url, authorization: key && `Bearer ${key}`, env };
  const messages = [
    { role: 'system', content: system },
    { role: 'user', content: user },
  ];
  const plain = { ...(model && { model }), stream: false, messages };
  let hints: object = HINTS;

  async function send(): Promise<string> {
    let response = await post(endpoint, { ...plain, ...hints }, attempt.signal);
    if (hints === HINTS && [400, 422].includes(response.status)) {
      hints = response.body.includes('max_completion_tokens') ? { max_completion_tokens: MOST_TOKENS } : {};
      response = await post(endpoint, { ...plain, ...hints }, attempt.signal);
    }
    if (!model && [400, 404, 422].includes(response.status) && /\bmodel\b/i.test(response.body)) {
      throw new UserError('the server needs a model; run `alera-titles config set model NAME`');
    }
    return replyIn(answerOf(response), modelAdvice([model], attempt));
  }
  return sendAtMostTwice({ model, send }, attempt);
}

function replyIn({ choices, error }: Completion, advice: string): string {
  const choice = choices?.[0];
  // Gateways report an upstream failure with status 200.
  if (!choice && error) throw new UserError(knownCause(JSON.stringify(error)) ?? 'the server reported an error');
  if (!choice) throw new UserError('the answer is not a chat completion; check http.baseUrl');
  const content = choice.message?.content;
  const parts = Array.isArray(content) ? content.map((part) => isObject(part) && part.text) : [content];
  const text = parts.map((part) => textOf(part) ?? '').join('');
  if (choice.finish_reason !== 'length') return text;
  const thought = !text || /^\s*<think/.test(text);
  throw new UserError(`${thought ? 'the model spent its whole answer thinking' : 'its reply was cut off'}; ${advice}`);
}
