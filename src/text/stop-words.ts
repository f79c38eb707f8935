// prettier-ignore
import { ara, deu, eng, fas, fra, heb, hin, ind, ita, jpn, kor, nld, pol, por, rus, spa, tha, tur, ukr, vie, zho } from 'stopword';

// prettier-ignore
const LISTS = { ara, deu, eng, fas, fra, heb, hin, ind, ita, jpn, kor, nld, pol, por, rus, spa, tha, tur, ukr, vie, zho };

/** Each language's stop words, split by spaces. The build works this out, so the library itself is not shipped. */
export const STOP_WORDS = Object.fromEntries(
  Object.entries(LISTS).map(([language, words]) => [language, words.filter((word) => !/\s/.test(word)).join(' ')]),
) as Record<keyof typeof LISTS, string>;
