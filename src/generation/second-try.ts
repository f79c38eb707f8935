import { setTimeout as delay } from 'node:timers/promises';
import { UserError } from '../errors.ts';
import { oneLine } from '../text/plain.ts';
import { TurnedAway } from './failure.ts';

const PAUSE_MS = 1000;

/** A request for a title that is ready to be sent. */
export interface Sendable {
  /** Undefined where the provider chooses. */
  model: string | undefined;
  /** The provider has already sent it again by the time that it reports an overloaded server. */
  retriesItself?: boolean;
  send(): Promise<string>;
}

/** What all the requests of one attempt share. */
export interface Attempt {
  signal: AbortSignal;
  /** When the attempt times out, on the clock of `performance.now`. */
  endsAt: number;
  /** The setting with which the user chooses another model. */
  modelSetting: string;
}

/**
 * Sends a request, and sends it once more if it was turned away unanswered: after a pause if the server was busy, and
 * to the conversation's own model if the first is not offered.
 */
export async function sendAtMostTwice(first: Sendable, attempt: Attempt, toOwnModel?: () => Sendable): Promise<string> {
  const refusal = await replyOrRefusal(first);
  if (typeof refusal === 'string') return refusal;

  const second = refusal.isAboutModel ? toOwnModel?.() : first;
  const isPointless = refusal.isAboutModel ? second?.model === first.model : first.retriesItself;
  const pause = refusal.isAboutModel ? 0 : (refusal.retryAfterMs ?? PAUSE_MS);
  if (!second || isPointless || performance.now() + pause >= attempt.endsAt) throw explain(refusal, [first], attempt);

  await delay(pause, undefined, { signal: attempt.signal }).catch(() => attempt.signal.throwIfAborted());
  const outcome = await replyOrRefusal(second);
  if (typeof outcome === 'string') return outcome;
  throw explain(outcome, [first, second], attempt);
}

/** The end of an error that another model may cure. */
export function modelAdvice(models: (string | undefined)[], { modelSetting }: Attempt): string {
  const names = [...new Set(models)].map((model) => (model ? `"${oneLine(model)}"` : 'its default model'));
  return `it was asked for ${names.join(', then ')}; to choose another, run \`alera-titles config set ${modelSetting} NAME\``;
}

async function replyOrRefusal(request: Sendable): Promise<string | TurnedAway> {
  try {
    return await request.send();
  } catch (error) {
    if (error instanceof TurnedAway) return error;
    throw error;
  }
}

function explain({ message }: TurnedAway, sent: Sendable[], attempt: Attempt): UserError {
  const models = sent.map(({ model }) => model);
  return new UserError(`${message}; ${modelAdvice(models, attempt)}`);
}
