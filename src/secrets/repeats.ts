import { ACCOUNT } from './names.ts';
import { isHarmlessAsValue, isOrdinary } from './ordinary.ts';
import { ACCENTED } from './plain-tokens.ts';
import { spanOf, type Suspect } from './span.ts';

const WORD = new RegExp(String.raw`[\w${ACCENTED}]{4,}`, 'g');
const TOO_COMMON = new RegExp(`^(?:${ACCOUNT}|password|secret|redacted)$`);

/** A password that was announced once is still a password where the text uses it again. */
export function findRepeats(text: string, suspects: Suspect[]): Suspect[] {
  const isLikely = new Map<string, boolean>();
  for (const suspect of suspects) {
    const [word, another] =
      text
        .slice(...suspect.span)
        .toLowerCase()
        .match(WORD) ?? [];
    // The words of a longer value are too often innocent, as the value may have been read too far.
    if (!word || another || TOO_COMMON.test(word)) continue;
    if (!isOrdinary(word) || (suspect.isLikely && !isHarmlessAsValue(word)))
      isLikely.set(word, suspect.isLikely || isLikely.get(word) === true);
  }
  if (isLikely.size === 0) return [];
  return [...text.matchAll(WORD)].flatMap((match) => {
    const verdict = isLikely.get(match[0].toLowerCase());
    return verdict === undefined ? [] : [{ span: spanOf(match), isLikely: verdict }];
  });
}
