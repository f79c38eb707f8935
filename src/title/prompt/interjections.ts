const MAX_FOUND = 8;

const PASTE_END = /<\/pasted_content\b[^<>\n]{0,80}>\s{0,20}/g;
const FENCE = /^`{3,9}[\w+-]{0,20}[ \t]{0,20}$\s{0,20}/gm;
/** An unindented line that asks for something. It finds the user's words where no tag or fence marks the pastes. */
const REQUEST =
  /^(?:(?:please|can you|could you|help me|i need|i want|why|how do|what is|fix|explain|compare|bitte|por favor|почему) [^\n{}=]{8}|请|帮我|(?=[^\s\d/#*<"'`[]).{9,200}(?:\S[?？]|ください。?|주세요\.?)$)/gim;

/** The first few offsets at which the user may have typed something between two pastes. */
export function findInterjections(prompt: string): number[] {
  const end = (match: RegExpExecArray): number => match.index + match[0].length;
  const closingFences = firstMatches(prompt, FENCE).filter((_, count) => count % 2 === 1);
  const marked = [...firstMatches(prompt, PASTE_END), ...closingFences].map(end);
  return marked.length > 0 ? marked : firstMatches(prompt, REQUEST).map(({ index }) => index);
}

function firstMatches(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (const match of text.matchAll(pattern)) {
    if (matches.push(match) === MAX_FOUND) break;
  }
  return matches;
}
