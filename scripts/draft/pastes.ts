import { createHash } from 'node:crypto';
import { conceal } from '../../src/secrets/shown.ts';
import { errorOptions, titleError } from '../../src/title/draft/error-line.ts';
import { MAX_WORDS, readTyped, typedTraits } from '../../src/title/draft/from-prompt.ts';
import { lineTraits, readLines, readRows } from '../../src/title/draft/pasted-lines.ts';
import { bestPhrase } from '../../src/title/draft/phrase.ts';
import { spansIn } from '../../src/title/draft/pick-sentence.ts';
import { retainPrompt } from '../../src/title/prompt/retain.ts';
import type { Pair } from './choices.ts';
import LABELS from './line-labels.json' with { type: 'json' };
import type { Option } from './regression.ts';

/** A prompt whose lines are known to be typed or pasted. */
export interface Labelled {
  retained: string;
  isPasted(line: string): boolean;
  /** How well these words of the paste name the tab, from 0 to 1. Undefined if the paste should not name it. */
  rateMessage: ((message: string) => number) | undefined;
}

const HEADINGS = ['Requirements', 'Tasks', 'Goal', 'Please do the following', 'Here is what I need', 'Next', 'Bugs'];
const NOTE_LABELS = [
  'bug: ',
  'Bug: ',
  'feat: ',
  'fix: ',
  'TODO: ',
  'Task: ',
  'Issue: ',
  '#318 ',
  '#57: ',
  'api.ts: ',
  'Problem: ',
];

const retain = (prompt: string): string => conceal(retainPrompt(prompt));

/** In `invented-pastes.txt`, a typed line opens with `›`, and «» marks the title. */
export function labelInvented(entry: string): Labelled {
  const lines = entry.replaceAll('\\t', '\t').split('\\n');
  const plain = (line: string): string => line.replace(/^› |[«»]/g, '');
  const typed = new Set(lines.filter((line) => line.startsWith('›')).map((line) => retain(plain(line)).trim()));
  const cause = lines.map((line) => /^(?!›).*«(.+)»/.exec(line)?.[1]).find(Boolean);
  return {
    retained: retain(lines.map(plain).join('\n')),
    isPasted: (line) => !typed.has(line),
    rateMessage: cause ? (message) => (message.includes(cause) ? 0.7 ** message.indexOf(cause) : 0) : undefined,
  };
}

/** Most invented logs open with a banner, but people often paste from the error on. So every third is also cut there. */
export function withoutBanner(entry: string, index: number): string[] {
  const lines = entry.split('\\n');
  const cause = lines.findIndex((line) => /^(?!›).*«/.test(line));
  const cut = lines.filter((line, at) => at >= cause || /^(?:›|```)/.test(line));
  return index % 3 === 0 && cut.length < lines.length ? [entry, cut.join('\\n')] : [entry];
}

/**
 * `line-labels.json` has a letter for each line of a real prompt: typed, pasted, or the pasted error. It leaves out the
 * prompts of two plain lines, which count as typed.
 */
export function labelReal({ prompt }: Pair): Labelled | undefined {
  const retained = retain(prompt);
  const texts = readRows(retained).map(({ text }) => text);
  const id = createHash('sha256').update(prompt).digest('hex').slice(0, 8);
  const labels = (LABELS as Record<string, string>)[id] ?? 'tt';
  if (labels.length !== texts.length) return undefined;
  const cause = texts[labels.indexOf('e')]?.replaceAll('\\"', '"');
  return {
    retained,
    isPasted: (line) => labels[texts.indexOf(line)] !== 't',
    rateMessage: cause ? (message) => Number(cause.includes(message)) : undefined,
  };
}

/** An invented prompt with a line for each sentence, as many people type them. Some stand below a heading. */
export function labelTyped({ prompt }: Pair, index: number): Labelled {
  const lines = prompt.replaceAll('. ', ['.\n', '\n', '.\n\n', '\n\n'][index % 4] as string);
  const heading = HEADINGS[index % (5 * HEADINGS.length)];
  return { retained: retain(heading ? `${heading}:\n${lines}` : lines), isPasted: () => false, rateMessage: undefined };
}

/** A bare title typed before or after an invented paste, as in a note or a ticket. It looks much like a line of output. */
export function labelBeside({ title }: Pair, paste: Labelled, index: number): Labelled {
  const label = NOTE_LABELS[index % (2 * NOTE_LABELS.length)] ?? '';
  const note = label + (index % 3 === 0 ? title.charAt(0).toUpperCase() + title.slice(1) : title);
  const pasted = paste.retained.split('\n').filter((line) => paste.isPasted(line.trim()));
  const parts = index % 5 < 3 ? [note, pasted.join('\n').trim()] : [pasted.join('\n').trim(), note];
  const retained = parts.join(index % 7 < 4 ? '\n\n' : '\n');
  return { retained, isPasted: (line) => line !== note, rateMessage: undefined };
}

/** A test's example shows by its title which message is the cause, if any. */
export function labelExample({ prompt, title }: Pair): Omit<Labelled, 'isPasted'> {
  const retained = retain(prompt);
  const givesTitle = (message: string): boolean =>
    [true, false].some((isAsked) => titleError(message, isAsked, MAX_WORDS)?.toLowerCase() === title.toLowerCase());
  const hasCause = errorOptions(readLines(retained), {}).some(({ message }) => message && givesTitle(message));
  return { retained, rateMessage: hasCause ? (message) => Number(givesTitle(message)) : undefined };
}

/** Each line that reads as language, rewarded if it was pasted. */
export function lineOptions({ retained, isPasted }: Labelled): Option[] {
  const rows = readRows(retained);
  return lineTraits(rows).flatMap((traits, index) =>
    traits ? { traits: [traits], reward: Number(isPasted(rows[index]?.text ?? '')) } : [],
  );
}

/** Each message of a paste, rewarded if it is the cause. With no cause, taking none of them is rewarded. */
export function causeOptions({ retained, rateMessage }: Omit<Labelled, 'isPasted'>): Option[] {
  const lines = readLines(retained);
  const { prose, typed } = readTyped(lines);
  const options = errorOptions(lines, typedTraits(typed, bestPhrase(spansIn(prose, MAX_WORDS), MAX_WORDS)));
  const rated = options.map(({ message, traits }) => ({
    traits,
    reward: message === undefined ? Number(rateMessage === undefined) : (rateMessage?.(message) ?? 0),
  }));
  return rated.some(({ reward }) => reward > 0) ? rated : [];
}
