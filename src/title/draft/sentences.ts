import { hasLetters } from '../../text/characters.ts';
import { isSmallTalk } from '../prompt/small-talk.ts';
import { shortenReferences } from './references.ts';

const SENTENCE_END =
  /(?<!\b(?:e\.g|i\.e|vs))[.!?…]{1,9}(?:\s+|$)|[。！？؟；：।]|[!?](?=[^\0-\x7f])|[:;](?:\s+|$)|\s[—–-]{1,2}\s|[—→]|\.{3,9}(?=[A-Za-z])|(?<=[a-z]{2})(?<!\b(?:you|we|and|then|also|can|could|so|but|now|first|ok|okay|how|wh\w+|says?)),? (?=(?:please|can you|could you|let's) (?!say|encrypt)[a-z]+ \S)| {2}(?=[A-ZА-Я][a-zа-я]{1,20} )/;
const ASIDE = /(?<![!-~])\([^()]{0,200}\)|（[^（）]{0,200}）|\([^()]{0,200}[^\0-\x7f][^()]{0,200}\)/g;
const EMOJI = /[\u2190-\u21ff\u2300-\u27bf\u2b00-\u2bff]|\ufe0f|\u20e3|[\ud83c-\ud83e][\udc00-\udfff]\u200d?/g;
export const LEADING_MENTIONS =
  /^(?:(?:@|#file:|#(?=[a-z]+[A-Z]))\S+(?:(?: [A-Z]\w+)? \([\d-]+\))?(?:\s+|$))+(?![\s(]|(?:is|are|has|does|doesn't|isn't|should|must|needs|fails|throws|keeps|and) (?!th|it ))/;
export const TRAILING_MENTIONS =
  /(?<=[.?!]) ?(?:@|#file:)[^\s@]+(?: +@[^\s@]+)*(?: \([\d-]+\))?$|(?: +@[^\s@]+){3,40}$/;

/** The sentences of a line as plain text: no markup, asides or greetings, and references by their short names. */
export function splitSentences(line: string): string[] {
  const plain = shortenReferences(line.replace(TRAILING_MENTIONS, ''))
    .replace(/^(?:#{1,6}(?: |(?=[A-Z][a-z]+ ))|> |[-*+•] (?:\[[ x]\] )?|\d{1,2}(?:[.)](?!\d)|、)\s*)+/, '')
    .replace(/<(\w+)>([^<>]*)<\/\1>|<\w+ [\w-]+=[^<>]{0,300}>/g, '$2')
    .replace(/(?<=\w)[’`´](?=(?:s|t|d|m|re|ve|ll)\b)|(?<=\w)’(?=\S)/g, "'")
    .replace(/\*\*|`|(?<!\S)\*(?=\w)|(?<=\w)\*(?![^\s.,])|[¿¡]/g, '')
    .replace(ASIDE, '');
  const sentences = plain.split(SENTENCE_END).map((each) => each.replace(EMOJI, ' ').replace(/\s+/g, ' ').trim());
  return sentences.filter((sentence) => hasLetters(sentence) && !isSmallTalk(sentence));
}
