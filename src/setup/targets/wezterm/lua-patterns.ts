/** A Lua pattern, and the names of its captures in their order. */
export interface LuaPattern {
  pattern: string;
  captures: string[];
}

/** A group's start, a group's end, an anchor or `|`, or one character or class with its repetition. */
const TOKEN = /\((?:\?<\w+>)?|\)\??|[|^$]|(?:\[\^?[ -Z^-~]+\]|\\\W|[^\\[{?*+])[*+]?/guy;
const EMPTY: LuaPattern = { pattern: '', captures: [] };

/**
 * Lua's patterns have no alternatives and no optional groups, so a regular expression becomes a list of them, in the
 * order in which it would try them. Lua matches bytes: `.` without a repetition stands for ASCII only.
 */
export function luaPatterns(expression: RegExp): LuaPattern[] {
  const tokens: string[] = expression.source.match(TOKEN) ?? [];
  const hasLostPart = expression.flags !== '' || tokens.join('') !== expression.source;
  if (hasLostPart || tokens.some((token) => /^[^ -~][*+]$/u.test(token))) {
    throw new Error(`${expression} cannot be written as Lua patterns`);
  }
  return alternatives(tokens);
}

/** Takes tokens up to the end of the group that they are in. */
function alternatives(tokens: string[]): LuaPattern[] {
  let heads = [EMPTY];
  while (tokens[0] && !tokens[0].startsWith(')')) {
    const token = tokens.shift() ?? '';
    if (token === '|') return [...heads, ...alternatives(tokens)];
    const tails = token.startsWith('(') ? group(token, tokens) : [{ pattern: atom(token), captures: [] }];
    heads = heads.flatMap((head) =>
      tails.map((tail) => ({ pattern: head.pattern + tail.pattern, captures: [...head.captures, ...tail.captures] })),
    );
  }
  return heads;
}

function group(start: string, tokens: string[]): LuaPattern[] {
  const name = /\w+/.exec(start)?.[0];
  const choices = alternatives(tokens).map((choice) =>
    name ? { pattern: `(${choice.pattern})`, captures: [name, ...choice.captures] } : choice,
  );
  return tokens.shift() === ')?' ? [...choices, EMPTY] : choices;
}

function atom(token: string): string {
  return token.startsWith('[') ? token.replaceAll('%', '%%') : token.replace(/^\\(.)|^([%\]-])/, '%$1$2');
}
