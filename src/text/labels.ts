import { wordSet } from './lazy.ts';
import { cut, idsIn } from './shorten.ts';
import { displayWidth, graphemes, takeGraphemes } from './width.ts';

/** Narrower than this, a label says nothing. */
export const NARROWEST_LABEL = 3;

export const fillers = wordSet(`
  a an the to for of in on at by with and or from into that this is are be my our its when after about
  der die das den dem ein eine und für im von zu mit le la les un une des du de et pour dans el los las del en y para con
  o os as da do no na em il di per и в на для с по`);
/** So many titles begin with one of these that it tells little. */
const commonVerbs = wordSet('fix add update implement create make write improve change build set up run check debug');

/**
 * For each name, the function that shortens it to a width. A name loses filler words first, then whole words from its
 * end, and keeps the words that tell it from the others.
 */
export function fitLabels(names: readonly string[]): ((width: number) => string)[] {
  const wordLists = names.map((name) => name.split(' ').filter(Boolean));
  const keyLists = wordLists.map((words, index) => keyWordsOf(words, wordLists.toSpliced(index, 1)));
  const mainWords = wordLists.map((words, index) => bare(words[keyLists[index]?.[0] ?? 0] ?? ''));
  return wordLists.map((words, index) => {
    const keys = keyLists[index] ?? [];
    const forms = formsOf(words, keys);
    const rivals = mainWords.toSpliced(index, 1);
    return (width) =>
      forms.find((form) => displayWidth(form) <= width) ??
      cutTogether(
        keys.toSorted((a, b) => a - b).map((key) => bare(words[key] ?? '')),
        width,
        rivals,
      );
  });
}

/** A pattern for these names, also with a mark before or after them, or a number as in `agent-2`. */
export function genericPattern(names: readonly string[], mark: string): string {
  const escaped = names.map((name) => name.replace(/[.+]/g, '[$&]'));
  return names.length === 0 ? '' : `^${mark}*(${escaped.join('|')})([-_ #]?[0-9]+)?${mark}*$`;
}

/** The positions of a few words that no other name has all of, the most telling first. */
function keyWordsOf(words: readonly string[], others: readonly string[][]): number[] {
  const keys: number[] = [];
  let alike = others.map((other) => new Set(other.map(comparable)));
  do {
    const candidates = words.map((word, index) => ({
      index,
      rank: rankOf(word),
      sharers: alike.filter((other) => other.has(comparable(word))),
    }));
    const telling = candidates.filter(({ sharers }) => sharers.length < alike.length || alike.length === 0);
    // A filler or a common verb is chosen only where no better word sets the name apart at all.
    const [best] = (telling.length > 0 || keys.length > 0 ? telling : candidates).toSorted(
      (a, b) => Math.min(b.rank, 2) - Math.min(a.rank, 2) || a.sharers.length - b.sharers.length || b.rank - a.rank,
    );
    if (!best) break;
    keys.push(best.index);
    alike = best.sharers;
  } while (alike.length > 0);
  return keys;
}

/** The name with one more word left out each time, down to its key words. */
function formsOf(words: readonly string[], keys: readonly number[]): string[] {
  const dropped = [...words.keys()]
    .filter((index) => !keys.includes(index))
    .toSorted((a, b) => rankOf(words[a] ?? '') - rankOf(words[b] ?? '') || b - a);
  return Array.from({ length: dropped.length + 1 }, (_, count) => {
    const form = words.filter((_word, index) => !dropped.slice(0, count).includes(index)).join(' ');
    return count === 0 ? form : withoutLoneMarks(form).replace(/[ ,:;·–—-]+$/, '');
  });
}

/** A quotation or a bracket that has lost one of its marks loses the other too. */
function withoutLoneMarks(form: string): string {
  const quoted = form.split('"').length === 2 ? form.replace('"', '') : form;
  return quoted.includes('(') === quoted.includes(')') ? quoted : quoted.replace(/[()]/g, '');
}

function cutTogether(words: readonly string[], width: number, rivals: readonly string[]): string {
  const [only = ''] = words;
  if (words.length < 2) return cutWord(only, width, rivals);
  const share = Math.max(1, Math.floor((width - words.length + 1) / words.length));
  return cut(words.map((word) => takeGraphemes(word, share, displayWidth)).join(' '), width);
}

/** Keeps the start of a word, or the end of an id. Where a rival has the same there, it keeps the part that differs. */
function cutWord(word: string, width: number, rivals: readonly string[]): string {
  if (displayWidth(word) <= width) return word;
  const letters = graphemes(word);
  const fitting = (part: string[]): string[] => graphemes(takeGraphemes(part.join(''), width - 1, displayWidth));
  const differsAt = (rival: string): number => {
    const other = graphemes(rival.toLowerCase());
    return letters.findIndex((letter, index) => letter.toLowerCase() !== other[index]);
  };
  const shared = Math.max(0, ...rivals.map(differsAt));
  const endStart = letters.length - fitting(letters.toReversed()).length;
  if (shared >= fitting(letters).length) return `…${fitting(letters.slice(Math.min(shared, endStart))).join('')}`;
  return idsIn(word) ? `…${letters.slice(endStart).join('')}` : cut(word, width);
}

/** How much a word tells: from 0 for a filler to 3 for an id. */
function rankOf(word: string): number {
  if (idsIn(word)) return 3;
  if (fillers().has(comparable(word)) || /^[-–—·:|/]$/.test(word)) return 0;
  return commonVerbs().has(comparable(word)) ? 1 : 2;
}

function bare(word: string): string {
  return word.replace(/^[[(]+|[\]),:;.]+$/g, '') || word;
}

function comparable(word: string): string {
  return bare(word).toLowerCase();
}
