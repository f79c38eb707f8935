import stripAnsi from 'strip-ansi';

// oxlint-disable-next-line no-control-regex
const CONTROLS = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

export function stripControls(text: string): string {
  return stripAnsi(text).replace(CONTROLS, '');
}

export function oneLine(text: string, maxCharacters = 80): string {
  const line = stripControls(text).replace(/\s+/g, ' ').trim();
  return [...line].slice(0, maxCharacters).join('').trim();
}
