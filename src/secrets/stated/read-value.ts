import { ACCOUNT } from '../names.ts';
import { passwordLikeness } from '../numbered.ts';
import { isHarmlessAsValue, isOrdinary } from '../ordinary.ts';
import { ACCENTED } from '../plain-tokens.ts';
import { isStandIn } from '../stand-ins.ts';
import { isDescriptive, isFunctionWord, isState, isTopic, isVerb } from '../vocabulary.ts';
import { isConjunction, type Kind, type Link } from './grammar.ts';
import { isLatin, type Word } from './words.ts';

const COMMON_PASSWORD = new RegExp(`^(?:${ACCOUNT}|password|secret|mysql|redis)$`);
const ALPHABETIC = new RegExp(`^[A-Za-z${ACCENTED}][^:=]*$`);
const LETTERS_ONLY = new RegExp(`^[A-Za-z${ACCENTED}']+$`);
/** Chinese, Japanese and Korean have no word list here, so only their questions and complaints count as talk. */
const TALK_IN_OTHER_SCRIPT =
  /^(?:什么|多少|否|不|空|错|明文|必|加密|怎|如何|正确)|ない|ません|して|する|され|않|안$|필수/;

export function isCommonPassword({ lower }: Word): boolean {
  return COMMON_PASSWORD.test(lower);
}

/** "key" and "token" start many harmless phrases, so a word after them is suspect only if linked, quoted or long. */
export function readKey([word, next]: Word[], link: Link, isSetting: boolean): Word[] {
  if (!word || !canBeValue(word) || !isUnknown(word)) return [];
  const isLinked = (link === 'strong' || isSetting) && ALPHABETIC.test(word.text);
  if (isDescriptive(word.lower)) return isLinked && !next ? [word] : [];
  const isLast = link === 'none' && (!next || word.endsClause || isConjunction(next)) && /^[a-z]{5,}$/.test(word.text);
  return isLinked || isLast || word.isQuoted || /^[a-z-]{11,}$/.test(word.text) ? [word] : [];
}

/** The words at the start of `words` that may be a password. None, if they only talk about one. */
export function readPassword(words: Word[], kind: Kind, link: Link): Word[] {
  const [first] = words;
  if (!first || !canBeValue(first)) return [];
  if (first.isQuoted) return link === 'strong' || !isHarmlessAsValue(first.text) ? [first] : [];
  if (!isLatin(first.text) && !ALPHABETIC.test(first.text)) {
    return link === 'strong' && !TALK_IN_OTHER_SCRIPT.test(first.text) ? [first] : [];
  }
  if (!LETTERS_ONLY.test(first.text)) return isUnknown(first) || isNameAsPassword(first, link) ? [first] : [];

  const clause = readClause(words, kind);
  if (link !== 'weak' && isCommonPassword(first) && !isTopic(clause[1]?.lower ?? '')) return [first];
  const isPhrase = kind === 'phrase' && clause.filter(isUnknown).length > 1;
  if (link === 'strong' || isPhrase ? describesPassword(clause, kind) : !isUnknown(first)) return [];
  // A password may have several words, so it is taken to reach as far as the last unknown one.
  const length = Math.max(1, clause.findLastIndex(isUnknown) + 1);
  // One ordinary word between the unknown ones and the end of the clause is probably part of the password.
  const isOneShortOfAll = length > 1 && length === clause.length - 1;
  return kind === 'phrase' || isOneShortOfAll ? clause : clause.slice(0, length);
}

/** True for a word that may be a password, but is more often a description or a name in code. */
export function readsAsTalk(word: Word): boolean {
  if (word.isQuoted) return false;
  const isCode = /^[a-z]+(?:[A-Z._][a-z]+)+$/.test(word.text);
  return (
    isCode ||
    isDescriptive(word.lower) ||
    (!ALPHABETIC.test(word.text) && !isLatin(word.text)) ||
    (isHarmlessAsValue(word.text) && !isCommonPassword(word) && !isCounted(word))
  );
}

/** The firmer the link, the more an ordinary name is the password. A weak one leads to a tool too: "in React18". */
function isNameAsPassword(word: Word, link: Link): boolean {
  if (link === 'strong') return /^[A-Z].*-/.test(word.text) || isCounted(word);
  return link === 'none' && !isHarmlessAsValue(word.text.replace(/!$/, ''));
}

function isCounted({ text }: Word): boolean {
  return passwordLikeness(text.replace(/!{1,9}$/, '')) !== 'none';
}

function isUnknown({ text }: Word): boolean {
  return !isOrdinary(text.replace(/!$/, ''));
}

function canBeValue({ text }: Word): boolean {
  return (
    (text.length > 1 || /^i$/i.test(text)) && /^[^-\d]|\d{4}/.test(text) && !isStandIn(text) && !/^\w+=["'{]/.test(text)
  );
}

/** The words up to the next punctuation, conjunction, change of script or request. */
function readClause(words: Word[], kind: Kind): Word[] {
  const stop = words.findIndex((word, position) => {
    const previous = words[position - 1];
    if (!previous) return false;
    const isRequest = kind !== 'phrase' && isVerb(word.lower) && position < words.length - 1;
    const isOtherScript = !ALPHABETIC.test(word.text) || isLatin(word.text) !== isLatin(previous.text);
    return (
      previous.endsClause ||
      (isConjunction(word) &&
        !(kind === 'phrase' && word.lower === 'and' && !isVerb(words[position + 1]?.lower ?? ''))) ||
      isRequest ||
      isOtherScript ||
      isStandIn(word.text)
    );
  });
  return stop === -1 ? words : words.slice(0, stop);
}

/** Tells "the password is too short" and "is stored in Vault" from "the password is correct horse". */
function describesPassword(clause: Word[], kind: Kind): boolean {
  const content = clause.filter(({ lower }) => !isFunctionWord(lower));
  const [head, next] = content;
  if (!head) return true;
  if (/^(?:i|my)$/.test(clause[0]?.lower ?? '')) return false;
  if (clause.length === 1)
    return isState(head.lower) || (isVerb(head.lower) && (isDescriptive(head.lower) || head.lower.endsWith('set')));
  if (content.filter(isUnknown).length > (kind === 'phrase' ? 1 : 2) && !isDescriptive(head.lower)) return false;
  if (head !== clause[0]) return !isUnknown(head) || isDescriptive(head.lower);
  return !isUnknown(head) && !(next && next === clause[1] && isUnknown(next) && !isDescriptive(next.lower));
}
