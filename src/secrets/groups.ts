import { isOrdinary } from './ordinary.ts';
import { randomness } from './randomness.ts';
import { spanOf, type Span } from './span.ts';
import { isFunctionWord } from './vocabulary.ts';

const GROUPS =
  /(?<![\w-])(?:(?:\d{4} ){3,7}\d{4}|\d{3}-\d\d-\d{4}|(?:[a-z]{3,8} ){11,23}[a-z]{3,8}|(?:[a-z]{4} ){3}[a-z]{4})(?![\w-])/g;

/** Secrets written in groups: a card number, an app password of four times four letters, or a wallet's twelve words. */
export function findGroupedSecrets(text: string): Span[] {
  return [...text.matchAll(GROUPS)].filter(([match]) => isSecret(match.split(' '))).map(spanOf);
}

function isSecret(groups: string[]): boolean {
  if (/\d/.test(groups.join(''))) return new Set(groups.map((group) => group.slice(0, 2))).size > groups.length / 2;
  if (new Set(groups).size <= groups.length / 2) return false;
  if (groups.length === 4) return !groups.some(isOrdinary) && randomness(groups.join('')) > 8;
  return (
    groups.filter(isFunctionWord).length <= groups.length / 8 && groups.filter(isOrdinary).length < groups.length / 2
  );
}
