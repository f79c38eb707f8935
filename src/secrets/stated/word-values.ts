import { ACCOUNT } from '../names.ts';
import { ACCENTED } from '../plain-tokens.ts';
import type { Suspect } from '../span.ts';
import { isStandIn } from '../stand-ins.ts';
import { isDescriptive, isFunctionWord, isOrdinary, isState, isTopic, isVerb } from '../vocabulary.ts';
import { isConjunction, linkOf, MAX_FILLER_WORDS, type Kind, type Link } from './grammar.ts';
import { isLatin, type Word } from './words.ts';

interface Announcement {
  name: string;
  kind: Kind;
  /** The line up to the secret's name. */
  lead: string;
}

const SETTING_VERB =
  /\b(?:(?:re)?set|chang|updat|rotat|switch|mak|hardcod|cambi|pon|mud|alter|troc|met|setz|impost|wijzig|zet|zmie|ustaw|ubah|ganti)|änder|đổi|мен[яи]|змін|установ/i;
const ADVERB = /^(?:now|just|still|currently|simply|actually|always|literally|probably|set|ahora|agora|jetzt|теперь)$/;
const OWNER_PREPOSITION = /^(?:for|of|on|de|del|do|da|du|für|von|voor|per|untuk|от|для|до|від)$/;
const COMMON_PASSWORD = new RegExp(`^(?:${ACCOUNT}|password|secret|mysql|redis)$`);
const AFTER_USER = /\b(?:user(?:name)?|login|admin|root|my):?(?: \S+)? $/i;
const ALPHABETIC = new RegExp(`^[A-Za-z${ACCENTED}][^:=]*$`);
const LETTERS_ONLY = new RegExp(`^[A-Za-z${ACCENTED}']+$`);
/** Chinese, Japanese and Korean have no word list here, so only their questions and complaints count as talk. */
const TALK_IN_OTHER_SCRIPT =
  /^(?:什么|多少|否|不|空|错|明文|必|加密|怎|如何|正确)|ない|ません|して|する|され|않|안$|필수/;

export function isCommonPassword({ lower }: Word): boolean {
  return COMMON_PASSWORD.test(lower);
}

/** A password made of letters looks like any word, so only its place after the name gives it away. */
export function findWordValues(words: Word[], announcement: Announcement): Suspect[] {
  const { name, lead } = announcement;
  // "pass" means a password after a user's name.
  const kind =
    /^pass$/i.test(name) && (AFTER_USER.test(lead) || words[0]?.text === ':') ? 'password' : announcement.kind;
  const isPassword = kind === 'password' || kind === 'phrase';
  const opening = words[0]?.lower ?? '';
  // "to" is as good as "is" after "change", and it means "is" in Polish.
  const isBeingSet =
    SETTING_VERB.test(lead) ||
    words.slice(0, 3).some(({ lower }) => SETTING_VERB.test(lower)) ||
    /^has[łl]/i.test(name);

  const suspects: Suspect[] = [];
  let link: Link = 'none';
  for (const [position, word] of words.slice(0, MAX_FILLER_WORDS + 1).entries()) {
    const ownLink = linkOf(word);
    if (ownLink === 'strong' || (ownLink === 'weak' && (link !== 'strong' || word.lower === 'to'))) {
      link = (isBeingSet && word.lower !== 'in') || (link === 'strong' && isPassword) ? 'strong' : ownLink;
      continue;
    }
    if (link !== 'none' && ADVERB.test(word.lower)) continue;

    const next = words[position + 1];
    // In a sentence of another script, a word in Latin letters stands out as the value.
    const standsOut = !isLatin(name) && isLatin(word.text);
    const isPlaced = link !== 'none' || position === 0 || word.isQuoted || standsOut;
    // "the password for staging hunter" has no link at all.
    const followsOwner =
      OWNER_PREPOSITION.test(opening) && position > 1 && (word.endsClause || !next || isConjunction(next));
    if (isPlaced || (isPassword && followsOwner)) {
      const isFarInOtherScript = position > 1 && !word.isQuoted && !/^[ -\u052f\u1e00-\u1eff]/.test(word.text);
      const value = isFarInOtherScript
        ? []
        : isPassword
          ? readPassword(words.slice(position), kind, link)
          : readKey(words.slice(position), link, announcement);
      const [first, last] = [value[0], value.at(-1)];
      if (first && last) {
        const isIntroduced = position === 0 && !endsInTask(lead) && (value.length === 1 || /^p/i.test(name));
        const isSure =
          link === 'strong' ||
          word.isQuoted ||
          (standsOut && position < 4 && link === 'none' && !isOrdinary(word.text)) ||
          isIntroduced ||
          (value.length > 5 && !value.some(({ lower }) => isFunctionWord(lower)));
        suspects.push({
          span: [first.span[0], last.span[1]],
          isLikely:
            (isPassword ||
              isSetting(announcement) ||
              /answer$/i.test(name) ||
              /\b(?:my|wi-?fi|wpa2?|shared|api|jwt|security) ?$/i.test(lead)) &&
            isSure &&
            !readsAsTalk(first),
        });
        if (link !== 'none') break;
      }
    }
    if (word.endsClause || isConjunction(word)) break;
    link = 'none';
  }
  return suspects;
}

/** After "Add password" comes a feature, where after "with password" comes a value. */
function endsInTask(lead: string): boolean {
  return /\b(?:add|fix|implement|improve|support|build|create|refactor|remove)(?: an?| the)? $/i.test(lead);
}

/** True if the name is the end of an option or a variable, as in `--db-pass` or `API_KEY`. */
function isSetting({ name, lead }: Announcement): boolean {
  return /(?<!\S)--(?:[\w-]+-)?$/.test(lead) || (/[A-Z]_$/.test(lead) && /^[A-Z]+$/.test(name));
}

/** True for a word that may be a password, but is more often a description or a name in code. */
function readsAsTalk(word: Word): boolean {
  if (word.isQuoted) return false;
  const isCode = /^[a-z]+(?:[A-Z._][a-z]+)+$/.test(word.text);
  return (
    isCode ||
    isDescriptive(word.lower) ||
    (!ALPHABETIC.test(word.text) && !isLatin(word.text)) ||
    (isOrdinary(word.text) && !isCommonPassword(word))
  );
}

function isUnknown({ text }: Word): boolean {
  return !isOrdinary(text.replace(/!$/, ''));
}

function canBeValue({ text }: Word): boolean {
  return (
    (text.length > 1 || /^i$/i.test(text)) && /^[^-\d]|\d{4}/.test(text) && !isStandIn(text) && !/^\w+=["'{]/.test(text)
  );
}

/** "key" and "token" start many harmless phrases, so a word after them is suspect only if linked, quoted or long. */
function readKey([word, next]: Word[], link: Link, announcement: Announcement): Word[] {
  if (!word || !canBeValue(word) || !isUnknown(word)) return [];
  const isLinked = (link === 'strong' || isSetting(announcement)) && ALPHABETIC.test(word.text);
  if (isDescriptive(word.lower)) return isLinked && !next ? [word] : [];
  const isLast = link === 'none' && (!next || word.endsClause || isConjunction(next)) && /^[a-z]{5,}$/.test(word.text);
  return isLinked || isLast || word.isQuoted || /^[a-z-]{11,}$/.test(word.text) ? [word] : [];
}

/** The words at the start of `words` that may be a password. None, if they only talk about one. */
function readPassword(words: Word[], kind: Kind, link: Link): Word[] {
  const [first] = words;
  if (!first || !canBeValue(first)) return [];
  if (first.isQuoted) return link === 'strong' || isUnknown(first) ? [first] : [];
  if (!isLatin(first.text) && !ALPHABETIC.test(first.text)) {
    return link === 'strong' && !TALK_IN_OTHER_SCRIPT.test(first.text) ? [first] : [];
  }
  if (!LETTERS_ONLY.test(first.text))
    return isUnknown(first) || (link === 'strong' && /^[A-Z].*-/.test(first.text)) ? [first] : [];

  const clause = readClause(words, kind);
  if (link !== 'weak' && isCommonPassword(first) && !isTopic(clause[1]?.lower ?? '')) return [first];
  const isPhrase = kind === 'phrase' && clause.filter(isUnknown).length > 1;
  if (link === 'strong' || isPhrase ? describesPassword(clause, kind) : !isUnknown(first)) return [];
  // A password may have several words, so it is taken to reach as far as the last unknown one.
  const length = Math.max(1, clause.findLastIndex(isUnknown) + 1);
  const isOneShortOfAll = length > 1 && length === clause.length - 1;
  return kind === 'phrase' || isOneShortOfAll ? clause : clause.slice(0, length);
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
