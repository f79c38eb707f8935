import { isHarmlessAsValue, isOrdinary } from '../ordinary.ts';
import { isPlainToken } from '../plain-tokens.ts';
import type { Suspect } from '../span.ts';
import { isStandIn } from '../stand-ins.ts';
import { isDescriptive } from '../vocabulary.ts';
import { type Kind } from './grammar.ts';
import { isLikelyValue, isOpaque } from './opaque.ts';
import { isLatin, type Word } from './words.ts';

const LINK =
  /^(?:is|was|be|as|for|es|é|è|est|c'est|ist|als|como|comme|come|to|jako|là|làm|adalah|sebagai|это|це|как|[—-]|<[-=]+|that's|[이가]|هي|هو|היא|זו)$|^(?:就?是|作[为為]|[がを])/;
const DETERMINER =
  /^(?:the|my|our|a|your|his|her|their|its|mi|la|el|o|meu|minha|mon|le|das|mein|der|il|het|mijn|moje|мой|наш|мій)$/;
const USING = /^(?:use|using|try|enter|type|put|and)$/;
const MAX_WORDS_BETWEEN = 4;

/** The reverse order: "… is my password", "use … as the token". `words` end just before the secret's name. */
export function findValueBefore(words: Word[], kind: Kind): Suspect[] {
  return [...findLinkedValue(words, kind), ...(kind === 'password' ? findPasswordShapes(words) : [])];
}

/** A token with a letter, a digit and a capital or a symbol is a password, however the sentence goes on to say so. */
function findPasswordShapes(words: Word[]): Suspect[] {
  const isShaped = ({ text }: Word): boolean => /^(?=.*[a-z])(?=.*\d)(?=.*[A-Z!@#$])[\w!@#$]{7,24}$/.test(text);
  return words
    .filter((word) => isShaped(word) && !isPlainToken(word.text))
    .map(({ span }) => ({ span, isLikely: true }));
}

function findLinkedValue(words: Word[], kind: Kind): Suspect[] {
  const at = words.findLastIndex(({ lower, isQuoted }) => !isQuoted && LINK.test(lower));
  const [value, link] = [words[at - 1], words[at]];
  const between = words.slice(at + 1);
  if (!value || !link || between.length > MAX_WORDS_BETWEEN || between.some(({ endsClause }) => endsClause)) return [];
  const isHarmless = kind === 'key' ? isOrdinary : isHarmlessAsValue;
  if ((value.endsClause && link.lower !== "that's") || isStandIn(value.text) || isHarmless(value.text)) return [];
  if (!isLatin(value.text) && !/^(?:это|це|—)$/.test(link.lower)) return [];
  if (isOpaque(value.text)) return [{ span: value.span, isLikely: isLikelyValue(value.text, kind) }];

  // A plain word needs more evidence. "Add docs for the password" and "Caps Lock is a key" name no secret.
  const determiner = between[0]?.lower;
  const isOwned = kind === 'key' ? /^(?:my|our|the)$/.test(determiner ?? '') : DETERMINER.test(determiner ?? 'the');
  const isUsed =
    !/^(?:for|to)$/.test(link.lower) ||
    (words.length <= at + 2 && at === 1) ||
    words.some(({ lower }) => USING.test(lower));
  if (!isUsed || !(isOwned || (kind !== 'key' && /^(?:as|is)$/.test(link.lower)))) return [];

  const standsBefore = (word: Word): boolean =>
    word.endsClause || word.text === ':' || (kind === 'phrase' ? USING.test(word.lower) : isOrdinary(word.text));
  const first = value.isQuoted ? value : (words[words.slice(0, at - 1).findLastIndex(standsBefore) + 1] ?? value);
  return [
    {
      span: [first.span[0], value.span[1]],
      isLikely: kind !== 'key' && !isDescriptive(value.lower) && (link.lower !== 'for' || kind === 'password'),
    },
  ];
}
