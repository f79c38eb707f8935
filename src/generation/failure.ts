import { UserError } from '../errors.ts';
import type { ProviderOutput } from './types.ts';

export const OVERLOADED = 'its server is overloaded';
export const MODEL_NOT_OFFERED = 'its server does not offer the model';
const NOT_LOGGED_IN = 'it is not logged in';

/** The first that matches counts. The order matters, as CLIs call a refused model a failed login too. */
const KNOWN_CAUSES: readonly [RegExp, string][] = [
  [/(^|(error|status|code|http)\W{1,4})(503|529)\b|overloaded|service unavailable/im, OVERLOADED],
  [/\b429\b|rate.?limit|quota|usage limit|credit balance/i, 'it hit a rate or usage limit'],
  [/model.{0,120}(not.?found|not exist|(not|n.t) (supported|available|enabled)|unavailable)/i, MODEL_NOT_OFFERED],
  [/(unknown|invalid|selected|enable this|access( to)?( the| this)?) model|model identifier/i, MODEL_NOT_OFFERED],
  [/\b401\b|(token|key).{0,40}(invalid|expired|revoked)|invalid.{0,12}(key|token)/i, NOT_LOGGED_IN],
  [/(^|(error|status|code|http)\W{1,4})403\b/im, MODEL_NOT_OFFERED],
  [/not logged in|\/login|unauthori[sz]ed|authenticat|api.?key/i, NOT_LOGGED_IN],
  [/ECONNREFUSED|ENOTFOUND|connection (error|refused)|unable to connect|fetch failed/i, 'it cannot reach its server'],
  [/\b5\d\d\b/, 'its server had an error'],
];

/** The server refused the request before any model answered it, so sending it again bills nothing twice. */
export class TurnedAway extends UserError {
  readonly isAboutModel: boolean;
  /** How long the server asked us to wait, if it said so. */
  readonly retryAfterMs: number | undefined;

  constructor(message: string, cause: string | undefined, retryAfterMs?: number) {
    super(message);
    this.isAboutModel = cause === MODEL_NOT_OFFERED;
    this.retryAfterMs = retryAfterMs;
  }
}

/** A provider's output may quote the request, so it is only matched against known causes and never passed on. */
export function knownCause(output: string): string | undefined {
  return KNOWN_CAUSES.find(([pattern]) => pattern.test(output))?.[1];
}

/** The reply of a run that succeeded. For any other run it throws the cause. */
export function replyOf({ exitCode, stdout, stderr }: ProviderOutput, input: string): string {
  if (exitCode === 0) return stdout;
  if (exitCode === undefined) throw new UserError('it was ended by a signal');
  if (exitCode === 127) throw new UserError('the command was not found (exit code 127)');
  if (exitCode === 126) throw new UserError('the command is not executable (exit code 126)');
  // Neither the words of an echoed request nor the line numbers of a stack trace may pass for the cause.
  const cause = knownCause(`${stdout}\n${stderr}`.replaceAll(input.trim(), '').replace(/^ +at .*/gm, ''));
  const message = cause ? `${cause} (exit code ${exitCode})` : `it ended with exit code ${exitCode}`;
  throw cause === OVERLOADED || cause === MODEL_NOT_OFFERED ? new TurnedAway(message, cause) : new UserError(message);
}
