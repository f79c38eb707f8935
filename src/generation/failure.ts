import { UserError } from '../errors.ts';
import type { ProviderOutput } from './types.ts';

const KNOWN_CAUSES: readonly [RegExp, string][] = [
  [/not logged in|\/login|\b401\b|unauthori[sz]ed|authenticat|invalid.{0,12}key|api.?key/i, 'it is not logged in'],
  [/\b429\b|rate.?limit|quota|usage limit|credit balance/i, 'it hit a rate or usage limit'],
  [
    /model.{0,80}(not found|not exist|not supported|unavailable)|(unknown|invalid) model/i,
    'it does not know the model',
  ],
  [/ECONNREFUSED|ENOTFOUND|connection (error|refused)|unable to connect|fetch failed/i, 'it cannot reach its server'],
  [/\b5\d\d\b|overloaded/i, 'its server had an error'],
];

/** A provider's output may quote the request, so it is only matched against known causes and never passed on. */
export function knownCause(output: string): string | undefined {
  return KNOWN_CAUSES.find(([pattern]) => pattern.test(output))?.[1];
}

/** The reply of a run that succeeded. */
export function replyOf({ exitCode, stdout, stderr }: ProviderOutput, input: string): string {
  if (exitCode === 0) return stdout;
  if (exitCode === undefined) throw new UserError('it was ended by a signal');
  if (exitCode === 127) throw new UserError('the command was not found (exit code 127)');
  if (exitCode === 126) throw new UserError('the command is not executable (exit code 126)');
  // Words in an echoed request must not pass for the cause.
  const cause = knownCause(`${stdout}\n${stderr}`.replaceAll(input.trim(), ''));
  throw new UserError(cause ? `${cause} (exit code ${exitCode})` : `it ended with exit code ${exitCode}`);
}
