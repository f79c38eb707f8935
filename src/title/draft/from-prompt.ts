import { hasLetters } from '../../text/characters.ts';
import { oneLine } from '../../text/plain.ts';
import { findTickets } from '../../text/tickets.ts';
import { saysSomething } from '../prompt/says-something.ts';
import { findError, titleError } from './error-line.ts';
import { readLines, type Line } from './pasted-lines.ts';
import { bothEnds, pickPhrase, readProse } from './pick-sentence.ts';
import { shortenReferences } from './references.ts';
import { leadingMentions } from './sentences.ts';

export const MAX_WORDS = 7;

const NAMES_ERROR = /(?:errors?|exception|\bfail(?:s|ed|ing|ure)?|crash\w*|warning|traceback)\b/i;

const PRONOUN_OBJECT = /(?<=^\S+ )(?:this|it)(?= (?:to|into|from|as|with|in|for) )/;

/** The words of a prompt that best name its task. Undefined only when the prompt says nothing. */
export function phraseFromPrompt(retained: string): string | undefined {
  if (!saysSomething(retained)) return undefined;
  const lines = readLines(spellCommand(retained.trim()));
  const typed = bothEnds(lines.filter(({ kind }) => kind === 'prose')).map(({ text }) => text);
  const title = compose(lines, typed, MAX_WORDS) || retained;
  const [ticket] = findTickets(
    typed
      .filter((text) => /\d/.test(text))
      .map(shortenReferences)
      .join('\n'),
  );
  if (ticket === undefined || title.includes(ticket)) return oneLine(capitalize(title));

  // A ticket id tells this task from similar ones, so it is added even if it stands outside the phrase.
  const shorter = capitalize(compose(lines, typed, MAX_WORDS - ticket.split(/[-#!]/).filter(Boolean).length));
  return oneLine(shorter.includes(ticket) ? shorter : `${/^\d/.test(ticket) ? '#' : ''}${ticket} ${shorter}`);
}

/** `/fix-issue 123` reads as "fix issue 123". */
function spellCommand(prompt: string): string {
  return prompt.replace(/^[/$](?:[\w-]+:){0,3}([a-z][\w-]*)(?=\s)/, (_, name: string) => name.replace(/[-_]/g, ' '));
}

/** Uses the first of these that names a subject: typed text, a pasted error, pasted prose, attached files, code. */
function compose(lines: Line[], typed: string[], maxWords: number): string {
  const prose = readProse(typed.map((text) => text.slice(leadingMentions(text).length)));
  const phrase = pickPhrase(prose, maxWords);
  const isSpecific = phrase !== undefined && phrase.specificWords > 0;
  const speaksOfError = typed.some((text) => NAMES_ERROR.test(text));

  if (!isSpecific || (speaksOfError && !phrase.isRequest)) {
    // Output pasted without a code fence can look like prose, so a long prompt's later lines are searched too.
    const pasted = lines.filter(({ kind }, index) => kind !== 'prose' || (index > 0 && lines.length > 5));
    const message = findError(pasted, speaksOfError);
    const isAsked =
      prose.language.isEnglish &&
      /\b(?:fix|resolve|solve|debug|get(?:ting)?|got)\b/i.test(`${typed[0]} ${typed.at(-1)}`);
    const title = message && titleError(message, isAsked && lines.length > pasted.length, maxWords);
    if (title) return title;
  }

  const { repair } = prose.language.grammar;
  if (isSpecific && !phrase.isRequest && repair?.sign.test(prose.sentences.slice(0, 3).join('\n'))) {
    const subject = pickPhrase(prose, maxWords - repair.words);
    if (subject?.isSubject && !subject.isRequest) return repair.phrase(subject.text);
  }
  const files = firstWords(leadingMentions(typed[0] ?? ''), 2) || declaredName(lines);
  if (isSpecific && phrase.size > 1) {
    const canName = phrase.isRequest && phrase.size < maxWords && /^[\w.]+$/.test(files);
    return canName ? phrase.text.replace(PRONOUN_OBJECT, () => files) : phrase.text;
  }

  const quoted = bothEnds(lines.filter(({ kind }) => kind === 'quoted')).map(({ text }) => text);
  const fromPaste = pickPhrase(readProse(quoted), maxWords);
  if (fromPaste && fromPaste.specificWords > 1) return fromPaste.text;

  if (phrase && files && phrase.size <= 3) {
    if (!phrase.isRequest || prose.language.grammar.isVerbFinal) return `${files} ${phrase.text}`;
    return prose.language.isEnglish ? withObject(phrase.text, files) : `${phrase.text} ${files}`;
  }
  if (phrase && phrase.size > 1) return phrase.text;
  const plain = firstWords(prose.sentences[0] ?? typed[0] ?? lines[0]?.text ?? '', maxWords);
  return hasLetters(plain) ? plain : '';
}

/** "Explain this" becomes "Explain cart.ts", and "Fix the bug" becomes "Fix the bug in cart.ts". */
function withObject(request: string, object: string): string {
  const verb = request.replace(/ (?:it|this|these|(?:this|my|the) (?:code|file))$/i, '');
  return verb.includes(' ') ? `${verb} in ${object}` : `${verb} ${object}`;
}

function declaredName(lines: Line[]): string {
  const code = lines.filter(({ kind }) => kind === 'code').map(({ text }) => text);
  return /\b(?:function|def|class|func|fn|struct|interface|const) (\w{3,40})/.exec(code.join('\n'))?.[1] ?? '';
}

function firstWords(text: string, count: number): string {
  return shortenReferences(text).trim().split(/\s+/, count).join(' ');
}

/** Capitalizes the first word, unless it is an identifier such as `useState` or `auth.ts`. */
function capitalize(title: string): string {
  const [first = ''] = title.split(/[ ,]/, 1);
  const isPlainWord = /^[a-z\u00df-\u024f\u03ac-\u04ff\u1e00-\u1eff']+$/.test(first) && first === first.toLowerCase();
  return isPlainWord ? title.charAt(0).toUpperCase() + title.slice(1) : title;
}
