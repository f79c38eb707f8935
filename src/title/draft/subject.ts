import type { Prose } from './pick-sentence.ts';
import { isSpecific, joinWords, rootOf, sizeOf, splitWords, type Word } from './words.ts';

/** Words of less importance blur a title more often than they sharpen it. */
const LEAST_IMPORTANCE = 0.35;

/** What a prompt is about may stand outside its best phrase. It then follows in brackets, if there is room. */
export function withSubject(title: string, { parsed, language, importance }: Prose, maxWords: number): string {
  const shown = splitWords(title, language);
  const isShown = ({ key }: Word): boolean =>
    shown.some((word) => word.key.includes(rootOf(key)) || (isSpecific(word) && key.startsWith(rootOf(word.key))));
  const roots = parsed.flatMap(({ words }) => words.map(({ key }) => rootOf(key)));
  const recurs = ({ key }: Word): boolean => roots.indexOf(rootOf(key)) < roots.lastIndexOf(rootOf(key));
  const worthOf = (name: Word[]): number => name.reduce((sum, word) => sum + importance(word) - LEAST_IMPORTANCE, 0);
  const [best] = parsed
    .flatMap(({ words, isIdle }) => (isIdle ? [] : namesIn(words, recurs)))
    .filter((name) => worthOf(name) > 0 && sizeOf(name) <= Math.min(2, maxWords - sizeOf(shown)) && !name.some(isShown))
    .toSorted((a, b) => worthOf(b) - worthOf(a));
  return best && title ? `${title} (${joinWords(best)})` : title;
}

/** Each run of nouns that is a proper name, or that recurs and follows a word such as "the", as no unlisted verb does. */
function namesIn(words: Word[], recurs: (word: Word) => boolean): Word[][] {
  const isNoun = (word?: Word): boolean => /^(?:plain|s|identifier|latin)$/.test(word?.kind ?? '');
  const endsName = (word: Word, at: number): boolean => word.pause !== '' || !isNoun(words[at + 1]);
  return words.flatMap((word, first) => {
    const { kind = '', key = '', pause = '', isUnspacedScript } = words[first - 1] ?? {};
    if (!isNoun(word) || (isNoun(words[first - 1]) && !pause)) return [];
    const name = words.slice(first, words.findIndex((each, at) => at >= first && endsName(each, at)) + 1);
    const isProper = name.some((each) => each.kind === 'identifier' || (first > 0 && /^[A-Z]/.test(each.text)));
    const isLed = isUnspacedScript || (/article|joiner|verb|adjective/.test(kind) && !/^(?:to|and|or)$/.test(key));
    return (isProper || (isLed && name.some(recurs))) && name.some(isSpecific) && /^[^()#:]{2,}$/.test(joinWords(name))
      ? [name]
      : [];
  });
}
