const LOOKALIKES: Record<string, string> = { '#': '♯', '%': '％', $: '＄', '\\': '∖', '`': '‘', "'": '’', '"': '”' };

/**
 * Escaping is not enough: the stock rename prompt, themes and tmux-resurrect expand a stored name again, some through
 * a shell. So whatever could start a format, a style, a date, a substitution or end a quote becomes a look-alike.
 */
export function safeText(text: string): string {
  return text
    .replace(/\p{Cc}/gu, '')
    .replace(/#(?![\d ])|%(?=\S)|[$\\`'"]/g, (character) => LOOKALIKES[character] ?? '');
}

/** One word of a tmux script, read back exactly as given. */
export function quote(text: string): string {
  const escape = (character: string): string => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`;
  return `"${text.replace(/[^A-Za-z\d \u0080-\u{10ffff}]/gu, escape)}"`;
}

export function setGlobals(options: Record<string, string>): string[] {
  return Object.entries(options).map(([name, value]) => `set -g ${quote(name)} ${quote(value)}`);
}
