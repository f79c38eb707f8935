import { hasLetters } from '../../text/characters.ts';
import { oneLine } from '../../text/plain.ts';
import { findTickets } from '../../text/tickets.ts';
import { saysSomething } from '../prompt/says-something.ts';
import { findError, titleError } from './error-line.ts';
import { readLines, type Line } from './pasted-lines.ts';
import { bestPhrase, type Phrase } from './phrase.ts';
import { bothEnds, readProse, spansIn, type Prose } from './pick-sentence.ts';
import { shortenReferences } from './references.ts';
import { LEADING_MENTIONS, TRAILING_MENTIONS } from './sentences.ts';
import { withSubject } from './subject.ts';
import type { Traits } from './weights.ts';
import { rootsIn } from './words.ts';

export const MAX_WORDS = 7;

const ASKS_FOR_FIX = /\b(?:fix|resolve|solve|debug|get(?:ting)?|got)\b/i;
const DECLARATION = /\b(?:function|def|class|func|fn|struct|interface) (\w{3,40})/;
const REPEATED = /(?<!\S)(\S+)\s+(?=\1(?!\S))/g;
/** `/fix-issue 123` reads as "fix issue 123". Copilot puts a participant such as `@workspace` before it. */
const COMMAND = /^(?:@[a-z]+ )?[/$](?:[\w-]+:){0,3}([a-z][\w-]*)(?=\s)/;
/** A pronoun that points at what is attached: one that comes before a thing is named, or an early "this" with no noun. */
const POINTER =
  /(?<=^(?:how |wh\w+ )?(?:do|does|did|can|will|\w+ould(?= th\w+ (?:be|one|ever|still|work)\b)|are|is|make(?! it so)) )(?:this(?: one| bit| part)?(?! of )|these|it(?! possible| make| be ))(?= \w)|(?<=^.{0,70})(?<!\b(?:like|fix|got|get) )\bthis(?: (?:file|code|bit|part)\b(?! of )|(?= +(?:to|into|from|as|with|in|for|up|based|using|so|do|work|function|method|class|component|test|script|still|(?<=is this )\w+ing|needed|used|is(?! the| my| an? ))\b| \w+\?|[.?!]*$))/im;

/** The words of a prompt that best name its task. Undefined only when the prompt says nothing. */
export function phraseFromPrompt(retained: string): string | undefined {
  if (!saysSomething(retained)) return undefined;
  const lines = readLines(retained.trim().replace(COMMAND, (_, name: string) => name.replace(/[-_]/g, ' ')));
  const prompt = readTyped(lines);
  const titleOf = (maxWords: number): string => withSubject(compose(lines, prompt, maxWords), prompt.prose, maxWords);
  const title = titleOf(MAX_WORDS) || retained;
  const numbered = textsOf(lines, 'prose').filter((text) => /\d/.test(text));
  const [ticket] = findTickets(numbered.map(shortenReferences).join('\n'));
  if (ticket === undefined || title.includes(ticket)) return oneLine(capitalize(title));

  // A ticket id tells this task from similar ones, so it is added even if it stands outside the phrase.
  const shorter = capitalize(titleOf(MAX_WORDS - ticket.split(/[-#!]/).filter(Boolean).length));
  return oneLine(shorter.includes(ticket) ? shorter : `${/^\d/.test(ticket) ? '#' : ''}${ticket} ${shorter}`);
}

/** What the user typed, with the attached file or pasted function named in place of "this". */
export function readTyped(lines: Line[]): { prose: Prose; typed: string[]; attached: string } {
  const typed = textsOf(lines, 'prose');
  const [mentions = ''] = LEADING_MENTIONS.exec(typed[0] ?? '') ?? TRAILING_MENTIONS.exec(typed[0] ?? '') ?? [];
  const files = firstWords(mentions.replace(/\(.*?\)|#(?!file:)\S+|^ ?@\w+$/g, ''), 2);
  const attached = files || (DECLARATION.exec(textsOf(lines, 'code').join('\n'))?.[1] ?? '');
  const text = typed.map((line) => line.replace(LEADING_MENTIONS, '')).join('\n');
  const name = (pronoun: string): string => /^\S+(?:\.\w+ \S+)?$/.exec(attached)?.[0].replace(' ', ' and ') ?? pronoun;
  const named = attached ? text.replace(POINTER, name) : text;
  return { prose: readProse(named.split('\n')), typed, attached };
}

/** Uses the first that names a subject: a typed task, a pasted error, other typed text, pasted prose, an attachment. */
function compose(lines: Line[], { prose, typed, attached }: ReturnType<typeof readTyped>, maxWords: number): string {
  const pick = (from: Prose): Phrase | undefined => bestPhrase(spansIn(from, maxWords), maxWords);
  const phrase = pick(prose);
  const isSpecific = phrase !== undefined && phrase.specificWords > 0;
  const isTask = isSpecific && phrase.isRequest && phrase.specificWords > 1;
  // In doubt, the user's own words beat a log's, and a log's error beats its first line.
  const message = isTask ? undefined : findError(lines, typedTraits(typed, phrase), isSpecific ? 2 : 0.3);
  const isAsked = prose.language.isEnglish && ASKS_FOR_FIX.test(`${typed[0]} ${typed.at(-1)}`);
  const error = message && titleError(message, isAsked, maxWords);
  if (error) return error;

  // A rule file of Cursor is attached to guide the agent, and is seldom the subject.
  const lacksFile = phrase && /^\S*\.(?!mdc$)\w+$/.test(attached) && !/ in |\.\w/.test(phrase.text);
  if (isSpecific && phrase.size > 1 && !lacksFile) return phrase.text;

  const standsAlone = phrase?.isRequest && phrase.size > 2 && !/\b(?:this|these|it|following)\b/.test(phrase.text);
  const fromPaste = isSpecific || standsAlone ? undefined : pick(readProse(textsOf(lines, 'quoted')));
  if (fromPaste && fromPaste.specificWords > 1) return fromPaste.text;

  const isBrief = phrase && phrase.size <= (phrase.isRequest ? 4 : Math.max(3, 5 - phrase.specificWords));
  if (isBrief && attached && !phrase.text.includes(attached)) {
    if (!phrase.isRequest || prose.language.grammar.isVerbFinal) return `${attached}: ${phrase.text}`;
    const request = phrase.text.replace(/ (?:it|this|these)$/i, '');
    return `${request}${prose.language.isEnglish && request.includes(' ') ? ' in' : ''} ${attached}`;
  }
  if (phrase && phrase.size > 1) return phrase.text;
  const plain = firstWords(prose.sentences[0] ?? typed[0] ?? lines[0]?.text ?? '', maxWords);
  return hasLetters(plain) ? plain : '';
}

/** How much the typed text says by itself, which a pasted error must outweigh. */
export function typedTraits(typed: string[], phrase: Phrase | undefined): Traits {
  return {
    typedSubjects: phrase ? `${Math.min(4, phrase.specificWords)}` : 'none',
    typedAsks: phrase?.isRequest,
    typedLength: Math.log1p(typed.join(' ').length / 20),
    typedHas: [...new Set(typed.slice(0, 2).flatMap((text) => rootsIn(text)))],
    phraseHas: rootsIn(phrase?.text ?? ''),
  };
}

function textsOf(lines: Line[], wanted: Line['kind']): string[] {
  return bothEnds(lines.filter(({ kind }) => kind === wanted)).map(({ text }) => text);
}

export function firstWords(text: string, count: number): string {
  return shortenReferences(text).replace(REPEATED, '').trim().split(/\s+/, count).join(' ');
}

/** Capitalizes the first word, unless it is an identifier such as `useState` or `auth.ts`. */
function capitalize(title: string): string {
  const [word] = /^[a-z\u00df-\u024f\u03ac-\u04ff\u1e00-\u1eff']+(?![^ ,])/.exec(title) ?? [];
  return word && word === word.toLowerCase() ? title.charAt(0).toUpperCase() + title.slice(1) : title;
}
