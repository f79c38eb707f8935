import { isOrdinary } from '../ordinary.ts';
import type { Suspect } from '../span.ts';
import { isFunctionWord } from '../vocabulary.ts';
import { isConjunction, linkOf, MAX_FILLER_WORDS, type Kind, type Link } from './grammar.ts';
import { readKey, readPassword, readsAsTalk } from './read-value.ts';
import { isLatin, type Word } from './words.ts';

interface Announcement {
  name: string;
  kind: Kind;
  /** The line up to the secret's name. */
  lead: string;
}

/** Where a word stands after the name. */
interface Place {
  position: number;
  link: Link;
  /** A word in Latin letters stands out as the value in a sentence of another script. */
  standsOut: boolean;
}

const SETTING_VERB =
  /\b(?:(?:re)?set|chang|updat|rotat|switch|mak|hardcod|cambi|pon|mud|alter|troc|met|setz|impost|wijzig|zet|zmie|ustaw|ubah|ganti)|änder|đổi|мен[яи]|змін|установ/i;
const ADVERB = /^(?:now|just|still|currently|simply|actually|always|literally|probably|set|ahora|agora|jetzt|теперь)$/;
const OWNER_PREPOSITION = /^(?:for|of|on|de|del|do|da|du|für|von|voor|per|untuk|от|для|до|від)$/;
const AFTER_USER = /\b(?:user(?:name)?|login|admin|root|my):?(?: \S+)? $/i;
const ALPHABET = /^[ -\u052f\u1e00-\u1eff]/;
const BEFORE_SECRET_KEY = /\b(?:my|wi-?fi|wpa2?|shared|api|jwt|security) ?$/i;
/** After "Add password" comes a feature, while after "with password" comes a value. */
const BEFORE_FEATURE = /\b(?:add|fix|implement|improve|support|build|create|refactor|remove)(?: an?| the)? $/i;

/** A password made of letters looks like any word, so only its place after the name gives it away. */
export function findWordValues(words: Word[], announcement: Announcement): Suspect[] {
  const { name, lead } = announcement;
  // "pass" means a password after a user's name or before a colon.
  const isPass = /^pass$/i.test(name) && (AFTER_USER.test(lead) || words[0]?.text === ':');
  const kind = isPass ? 'password' : announcement.kind;
  const isPassword = kind === 'password' || kind === 'phrase';

  const suspects: Suspect[] = [];
  for (const place of findPlaces(words, announcement, isPassword)) {
    const rest = words.slice(place.position);
    const value = isPassword
      ? readPassword(rest, kind, place.link)
      : readKey(rest, place.link, isSetting(announcement));
    const [first, last] = [value[0], value.at(-1)];
    if (!first || !last) continue;
    const isNamed = isPassword || isSetting(announcement) || /answer$/i.test(name) || BEFORE_SECRET_KEY.test(lead);
    const isLikely = isNamed && !readsAsTalk(first) && isClearlyGiven(value, place, announcement);
    suspects.push({ span: [first.span[0], last.span[1]], isLikely });
    // In "change the password on server1 to …", the password is still to come.
    if (place.link !== 'none' && !isOrdinary(first.text)) break;
  }
  return suspects;
}

/** The places in the name's clause at which a value could start. */
function* findPlaces(words: Word[], { name, lead }: Announcement, isPassword: boolean): Generator<Place> {
  // "to" is as good as "is" after "change", and it means "is" in Polish.
  const isBeingSet =
    /^has[łl]/i.test(name) ||
    [lead, ...words.slice(0, 3).map(({ lower }) => lower)].some((text) => SETTING_VERB.test(text));
  const hasOwner = isPassword && OWNER_PREPOSITION.test(words[0]?.lower ?? '');

  let link: Link = 'none';
  for (const [position, word] of words.slice(0, MAX_FILLER_WORDS + 1).entries()) {
    const ownLink = linkOf(word);
    if (ownLink === 'strong' || (ownLink === 'weak' && (link !== 'strong' || word.lower === 'to'))) {
      link = (isBeingSet && word.lower !== 'in') || (link === 'strong' && isPassword) ? 'strong' : ownLink;
      continue;
    }
    if (link !== 'none' && ADVERB.test(word.lower)) continue;

    const next = words[position + 1];
    const standsOut = !isLatin(name) && isLatin(word.text);
    // In "the password for staging hunter", nothing but the end of the clause marks the value.
    const followsOwner = hasOwner && position > 1 && (word.endsClause || !next || isConjunction(next));
    const isMarked = link !== 'none' || position === 0 || standsOut || followsOwner;
    // Unquoted Chinese, Arabic and the like count as a value only right after the name and its link.
    if (word.isQuoted || (isMarked && (position < 2 || ALPHABET.test(word.text)))) yield { position, link, standsOut };
    if (word.endsClause || isConjunction(word)) return;
    link = 'none';
  }
}

/** True if the sentence hands the value over clearly enough to redact it. */
function isClearlyGiven(value: Word[], { position, link, standsOut }: Place, { name, lead }: Announcement): boolean {
  if (link === 'strong' || value[0]?.isQuoted) return true;
  if (standsOut && position < 4 && link === 'none' && !isOrdinary(value[0]?.text ?? '')) return true;
  // Our vocabulary is mostly English, so several unknown words after a name in another language prove little.
  if (position === 0 && !BEFORE_FEATURE.test(lead) && (value.length === 1 || /^p/i.test(name))) return true;
  return value.length > 5 && !value.some(({ lower }) => isFunctionWord(lower));
}

/** True if the name is the end of an option or a variable, as in `--db-pass` or `API_KEY`. */
function isSetting({ name, lead }: Announcement): boolean {
  return /(?<!\S)--(?:[\w-]+-)?$/.test(lead) || (/[A-Z]_$/.test(lead) && /^[A-Z]+$/.test(name));
}
