import { wordSet } from '../text/lazy.ts';
import { detectLanguage } from './draft/languages/detect.ts';
import { isGrammar, isSpecific, rootOf, splitWords } from './draft/words.ts';

/** This many prompts in a row about something else make a new topic. */
const PROMPTS_OF_A_TOPIC = 3;
/** A prompt with fewer subject words, such as "make it blue", could belong to any topic. */
const FEWEST_SUBJECT_WORDS = 2;
/** Further into a long prompt, a word of the title turns up by chance. */
const READ_CHARACTERS = 400;

/** The routine of any task, which tells nothing of its subject. */
const chores = wordSet(`
  test tests testing unit suite lint linter linting format formatting build ci type types typecheck commit commits push pr pull
  branch main master merge rebase git diff change changes edit edits comment comments docs readme changelog review summary
  fails failing failed failure passes passing broken fixed looks seems great fine ok okay yes thanks new last rest remaining app`);

/**
 * The prompts at the end of a list that have left a subject, if they are enough to make a new topic.
 * A prompt that names no subject neither counts nor breaks the run.
 */
export function newTopic(subject: string[], prompts: readonly string[]): string[] | undefined {
  const known = new Set(subject.flatMap(subjectWords));
  let run: string[] = [];
  for (const prompt of prompts) {
    const words = new Set(subjectWords(prompt));
    if ([...words].some((word) => known.has(word))) run = [];
    else if (words.size >= FEWEST_SUBJECT_WORDS) run.push(prompt);
  }
  return run.length >= PROMPTS_OF_A_TOPIC ? run : undefined;
}

function subjectWords(text: string): string[] {
  const plain = text
    .slice(0, READ_CHARACTERS)
    .replace(/\[redacted\]|(?<=[a-z])(?=[A-Z][a-z])|[_/`-]|\.(?=\w)/g, ' ')
    .replace(/[.!?:;]\s|\n/g, ', ');
  const words = splitWords(plain, detectLanguage(plain));
  return words
    .filter((word, index) => {
      const previous = words[index - 1];
      // "Export" is a subject in "the CSV export", and only an action in "export it".
      const isNoun = word.role === 'verb' && previous?.pause === '' && (previous.isDroppable || !isGrammar(previous));
      return (isSpecific(word) || isNoun) && word.key.length > 1 && !chores().has(word.key);
    })
    .map(({ key }) => stem(key));
}

/** The start of a word, which its endings leave alone. Two Korean syllables say as much as five letters. */
export function stem(word: string): string {
  return rootOf(word).slice(0, /^[\uac00-\ud7a3]/.test(word) ? 2 : 5);
}
