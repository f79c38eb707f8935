import { MAX_TITLE_CHARACTERS } from '../../text/plain.ts';
import type { Prose } from './pick-sentence.ts';
import { isSpecific, joinWords, sizeOf, splitWords, type Word } from './words.ts';

/** What a prompt is about may stand outside its best phrase. It then follows in brackets, if there is room. */
export function withSubject(title: string, { parsed, language }: Prose, maxWords: number): string {
  const shown = splitWords(title, language);
  const isShown = ({ key, root }: Word): boolean =>
    shown.some((word) => word.key.includes(root) || (isSpecific(word) && key.startsWith(word.root)));
  // The more a title says already, the more important a word must be to sharpen it and not blur it.
  const leastImportance = 0.2 + 0.05 * shown.filter(isSpecific).length;
  const worthOf = (name: Word[]): number => name.reduce((sum, word) => sum + word.importance - leastImportance, 0);
  const [best] = parsed
    .flatMap(({ words, isIdle }) => (isIdle || words.length < 2 ? [] : namesIn(words, language)))
    .filter((name) => worthOf(name) > 0 && sizeOf(name) <= Math.min(2, maxWords - sizeOf(shown)) && !name.some(isShown))
    .toSorted((a, b) => worthOf(b) - worthOf(a));
  const longer = best && title ? `${title} (${joinWords(best)})` : title;
  return longer.length <= MAX_TITLE_CHARACTERS ? longer : title;
}

/** Each run of nouns that is a proper name, or that recurs and follows a word such as "the", as no verb does. */
function namesIn(words: Word[], { script }: Prose['language']): Word[][] {
  // Outside English, only another script or an identifier's shape tells a name from a verb.
  const isNoun = (word?: Word): boolean => ['plain', 's', 'identifier', script && 'latin'].includes(word?.kind ?? '');
  const endsName = (word: Word, at: number): boolean => word.pause !== '' || !isNoun(words[at + 1]);
  return words.flatMap((word, first) => {
    const { kind = '', key = '', pause = '', isUnspacedScript } = words[first - 1] ?? {};
    if (!isNoun(word) || (isNoun(words[first - 1]) && !pause)) return [];
    const name = words.slice(first, words.findIndex((each, at) => at >= first && endsName(each, at)) + 1);
    const isProper = name.some((each) => each.kind === 'identifier' || (first > 0 && /^[A-Z]/.test(each.text)));
    const isLed = isUnspacedScript || (/article|joiner|verb|adjective/.test(kind) && !/^(?:to|and|or)$/.test(key));
    const isName = isProper || (isLed && name.some(({ uses }) => uses > 1));
    return isName && name.some(isSpecific) && /^[^()#:]{2,}$/.test(joinWords(name)) ? [name] : [];
  });
}
