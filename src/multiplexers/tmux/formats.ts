/** Builders for tmux formats. */

/** A format has no variables. This stands in for one: it writes a value over a token in an option, and expands the result. */
export function withValue(token: string, value: string, option: string): string {
  return `#{E:${filled(token, value, option)}}`;
}

/** The same, but the result is not expanded. */
export function filled(token: string, value: string, option: string): string {
  return `#{${setting(token, value)}:${option}}`;
}

/** The modifier that does it, for a format that fills in several tokens. */
export function setting(token: string, value: string): string {
  return `s/${token}/${value}/`;
}

/** A modifier that puts a text in place of each match. tmux expands both sides twice, so `l:` takes the first turn. */
export function replacing(pattern: string, text: string): string {
  return `s/#{l:${pattern}}/#{l:${text}}/`;
}

export function math(left: string, operator: string, right: string | number): string {
  return `#{e|${operator}:${left},${right}}`;
}
