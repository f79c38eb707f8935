// These are ranges because V8 spends up to a millisecond on each `\p{L}`, some of it while it loads the file.

/** For a character class: scripts that put no spaces between words (Thai, Lao, Burmese, Khmer, kana, Han). */
export const UNSPACED = String.raw`\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f`;

/** For a character class: letters, digits and marks of the scripts that do. */
export const SPACED = String.raw`0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u05f2\u0610-\u061a\u0620-\u0669\u066e-\u06d3\u06d5-\u0963\u0966-\u0dff\u0f40-\u0fbc\u10a0-\u135f\u13a0-\u167f\u1e00-\u1fff\u2d30-\u2d6f\u3131-\u318e\uac00-\ud7ff\ufb00-\ufdff\ufe70-\ufefc\uff10-\uff19\uff21-\uff3a\uff41-\uff5a`;

const LETTER = new RegExp(String.raw`[${SPACED}${UNSPACED}\ud800-\ud83b\ud840-\ud888]`);

export function hasLetters(text: string): boolean {
  return LETTER.test(text);
}

/** What is left of a text however it was wrapped, styled or punctuated. */
export function lettersOf(text: string): string {
  return text.normalize().replace(/[^\p{L}\p{N}]/gu, '');
}
