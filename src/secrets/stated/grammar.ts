import type { Word } from './words.ts';

/** The sort of secret that a name announces. `names.ts` lists the names of each. */
export type Kind = 'phrase' | 'password' | 'pin' | 'key';

/** What joins a value to its name: "is" or a colon, a weaker word such as "to", or nothing. */
export type Link = 'strong' | 'weak' | 'none';

/** How many words may stand between a name and its value, as in "the password of the old staging database is". */
export const MAX_FILLER_WORDS = 10;

const STRONG_LINK =
  /^(?:[:=：|→—–-]+>?|s|is|was|are|be|being|becomes|remains|equals|reads|es|era|será|sea|ser|seja|être|sein|essere|zijn|wordt|olarak|być|быть|é|è|est|c'est|était|sera|ist|war|lautet|heißt|är|er|jest|brzmi|là|adalah|yaitu|это|це|будет|был|هي|هو|היא|הוא)$|(?:[是为為成は는은]|คือ|เป็น)$/;
const WEAK_LINK =
  /^(?:to|as|a|à|por|par|para|per|en|auf|zu|als|in|naar|op|na|на|thành|menjadi|jadi|como|comme|come|jako|как)$/;
const CONJUNCTION = /^(?:and|but|so|then|please|because|when|y|pero|mas|et|mais|und|aber|bitte|ma|maar|ale|и|но)$/;

export function linkOf({ lower, isQuoted }: Word): Link {
  if (isQuoted) return 'none';
  return STRONG_LINK.test(lower) ? 'strong' : WEAK_LINK.test(lower) ? 'weak' : 'none';
}

export function isConjunction({ lower }: Word): boolean {
  return CONJUNCTION.test(lower);
}
