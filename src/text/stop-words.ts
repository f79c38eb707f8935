import * as lists from 'stopword';

// prettier-ignore
const LANGUAGES = [
  'ara', 'deu', 'eng', 'fas', 'fra', 'heb', 'hin', 'ind', 'ita', 'jpn', 'kor',
  'nld', 'pol', 'por', 'rus', 'spa', 'tha', 'tur', 'ukr', 'vie', 'zho',
] as const;

/** Each language's stop words, split by spaces. The build works this out, so the library itself is not shipped. */
export const STOP_WORDS = Object.fromEntries(
  LANGUAGES.map((language) => [language, lists[language].filter((word) => !/\s/.test(word)).join(' ')]),
) as Record<(typeof LANGUAGES)[number], string>;
