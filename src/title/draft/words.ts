import { hasLetters, SPACED, UNSPACED } from '../../text/characters.ts';
import { lazy, wordSet } from '../../text/lazy.ts';
import type { Language, Role } from './languages/detect.ts';

export interface Word {
  text: string;
  key: string;
  root: string;
  role: Role;
  /** The role, or for a content word what its spelling shows, such as `identifier` or the ending `ing`. */
  kind: string;
  /** The word's offset in its sentence. */
  index: number;
  /** How many words a reader would count: `auto-fix` is two. */
  size: number;
  isSpaced: boolean;
  isUnspacedScript: boolean;
  /** The comma after the word. */
  pause: string;
  /** Part of a quotation, whose words belong together. */
  continuesQuote: boolean;
  /** An article or the like, which a headline leaves out. */
  isDroppable: boolean;
  /** How often the prompt has the word, and the chance that a good title holds it. `rateWords` sets both. */
  uses: number;
  importance: number;
}

const RUN = new RegExp(`([${UNSPACED}]+)|([,，、،](?!\\d{3}))|(?:[^\\s,，、،${UNSPACED}]|,(?=\\d{3}))+`, 'g');
const PART = new RegExp(`[${SPACED}_\u200c]+(?:[.'][${SPACED}_]+)*`, 'g');
const QUOTES = /^["'“‘„«「『《【[]+|["'”’“»」』》】\]]{1,3}$/g;
/** Words that name no subject alone: in "a script that renames photos", the subject comes after "script". */
const kindsOfThing = wordSet(`function method script program test tests fails breaks crashes app application codebase
  repo library places component class feature behavior behaviour functionality logic option ability part new results changes
  adjustments description overview función funcion função fonction funzione funktion`);
const ADJECTIVE = /\w{4}(?:ive|ful|ous|ible|ic)$|^(?:new|high|low|critical|full|modern|basic|custom|general|real)$/;
const MAX_WORD_CHARACTERS = 48;

const segmenter = lazy(() => new Intl.Segmenter('en', { granularity: 'word' }));

/** Splits at spaces, which keeps identifiers whole. `Intl.Segmenter` splits the scripts that use no spaces. */
export function splitWords(sentence: string, language: Language): Word[] {
  const words: Word[] = [];
  let quoted = 0;
  const add = (raw: string, index: number, isUnspacedScript: boolean): void => {
    const text = balance(/\w\[.*\]$/.test(raw) ? raw : raw.replace(QUOTES, '').replace(/[.:;!?]$/, ''));
    const continuesQuote = quoted > 0;
    quoted =
      /["'”’»」』]$/.test(raw) && (continuesQuote || raw.length > 1) ? 0 : /^["'“‘„«「『]/.test(raw) ? 5 : quoted - 1;
    if (!(hasLetters(text) || /^(?:[&+]|[=!]=)$/.test(text)) || text.length > MAX_WORD_CHARACTERS) return;
    const key = text.toLowerCase();
    const role = continuesQuote ? 'content' : roleOf(text, key, language);
    const size = isUnspacedScript ? 1 : (text.match(PART)?.length ?? 0);
    const kind = role === 'content' ? shapeOf(text, language) : role;
    const isSpaced = sentence[index - 1] === ' ';
    const marks = { isSpaced, isUnspacedScript, continuesQuote, isDroppable: false, pause: '' };
    words.push({ text, key, root: rootOf(key), role, kind, index, size, uses: 1, importance: 0.5, ...marks });
  };

  for (const { index, 0: run, 1: unspaced, 2: pause } of sentence.matchAll(RUN)) {
    const last = words.at(-1);
    if (pause && last) last.pause = pause;
    if (unspaced) for (const part of segmenter().segment(run)) add(part.segment, index + part.index, true);
    else if (!pause) add(run, index, false);
  }
  for (const [index, word] of words.entries()) word.isDroppable = isDroppable(words, index, language);
  return words;
}

export function joinWords(words: Word[]): string {
  const gap = (previous: Word, word: Word): string =>
    previous.pause + (word.isSpaced || !(word.isUnspacedScript || previous.isUnspacedScript) ? ' ' : '');
  return words.map((word, index) => (index > 0 ? gap(words[index - 1] as Word, word) : '') + word.text).join('');
}

export const sizeOf = (words: Word[]): number => words.reduce((sum, { size }) => sum + size, 0);
export const isGrammar = ({ role }: Word): boolean => role !== 'content' && role !== 'verb' && role !== 'vague';
/** A word that counts when two titles are compared. */
export const isTerm = (word: Word): boolean => !isGrammar(word) || /^(?:no|not|all)$/.test(word.key);
export const isSpecific = ({ role, key }: Word): boolean => role === 'content' && !kindsOfThing().has(key);
export const rootOf = (key: string): string => key.replace(/(?<=\w{3})(?:ing|e[ds]?|s)$/, '');
/** The first words of a text as traits' values. */
export const rootsIn = (text: string, count = 12): string[] =>
  (text.match(/[A-Z]?[a-z']+|[A-Z]+/g) ?? []).slice(0, count).map((word) => rootOf(word.toLowerCase()));
/** A word as a trait's value: a listed word stands for itself, and any other for its kind. */
export const cueOf = (word?: Word): string => (word?.role === 'content' ? word.kind : (word?.key ?? ''));

function isDroppable(words: Word[], index: number, language: Language): boolean {
  const [previous, word, next] = [words[index - 1], words[index] as Word, words[index + 1]];
  if (word.role !== 'article' || word.pause !== '' || next === undefined) return false;
  if (word.isUnspacedScript) return true;
  // "this" before a preposition is a pronoun.
  if (next.role === 'joiner' || next.role === 'break' || /^(?:is|was|are)$/.test(next.key)) return false;
  // Other languages in Latin letters can drop an article only at the start of a phrase or after its verb.
  return language.isEnglish || language.script !== undefined || previous === undefined || previous.role === 'verb';
}

function roleOf(text: string, key: string, language: Language): Role {
  const role = language.roles.get(key);
  if (role !== undefined) return role;
  // A segmenter joins particles, as in 中的, into words that no list has.
  const isParticle = (character: string): boolean => /joiner|break|article/.test(language.roles.get(character) ?? '');
  if (/^[\u4e00-\u9fff]+$/.test(text) && [...text.replace(/没有$/, '')].every(isParticle)) return 'function';
  // Hiragana on its own is an ending or a particle.
  return /^[\u3041-\u3096]+$/.test(text) ? 'function' : 'content';
}

function shapeOf(text: string, { isEnglish }: Language): string {
  if (/^\W?\d/.test(text)) return 'number';
  if (/[a-z][A-Z]|\w[_(/.]\w|^[-/.]|^[A-Z]{2,5}s?$/.test(text)) return 'identifier';
  if (!isEnglish) return /^[a-z]/i.test(text) ? 'latin' : 'other script';
  return ADJECTIVE.test(text) ? 'adjective' : (/(?<=\w{3})(?:ing|(?<!e)ed|ly|(?<![su])s)$/.exec(text)?.[0] ?? 'plain');
}

/** Drops a bracket whose partner is in another word. */
function balance(text: string): string {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return count(/[({<]/g) === count(/[)}>]/g) ? text : text.replace(/^[({<]+/, '').replace(/[(){}<>].*/, '');
}
