import { REDACTED } from '../../secrets/redact.ts';
import { conceal } from '../../secrets/shown.ts';
import { hasLetters } from '../../text/characters.ts';
import { MACHINE_START } from './machine-text.ts';
import { isSmallTalk } from './small-talk.ts';

const SHORT_PROMPT = 500;

const EMPTY_COMMAND =
  /^\/[\w:.-]*$|^\/(?:model|effort|resume|rename|compact|config|theme|login|add|add-dir|drop|mode) [^\n]*$/;

/** What people type to see whether the agent answers, to pick from a menu or to leave. */
const PROBE = /^(?:test(?:ing)?[ 123]*|ping|测试|тест|exit|quit|:q|\d)[.!]?$/i;

/** False for a greeting, a bare slash command, machine-made text, a secret alone, or nothing at all. */
export function saysSomething(retained: string): boolean {
  // Only a short prompt can be a secret and nothing else, so a long one is spared the search.
  const text = (retained.length < SHORT_PROMPT ? conceal(retained) : retained.replaceAll(REDACTED, '')).trim();
  return (
    hasLetters(text) && ![EMPTY_COMMAND, PROBE, MACHINE_START].some((shape) => shape.test(text)) && !isSmallTalk(text)
  );
}
