import { redactPart, scanPart, type Part } from '../../secrets/redact.ts';
import { firstBytes, lastBytes, stripControls } from '../../text/plain.ts';
import { findInterjections } from './interjections.ts';
import { MACHINE_BLOCK } from './machine-text.ts';
import { saysSomething } from './says-something.ts';

/** The line that stands for the middle of a long prompt. */
export const OMISSION = '[…]';

const MAX_BYTES = 4096;
const HEAD_BYTES = 2560;
const MIDDLE_BYTES = 512;
// Only this many characters at each end of a prompt are cleaned, so that its size hardly matters.
const WINDOW = 6144;
const EDGE_MARGIN = 256;

const ATTACHMENT = /\[(?:Image|Pasted|paste #|Attachment)[^[\]\n]{0,80}\] *|<\/?image(?: name=[^<>\n]{0,80})?>/g;
const PASTE_TAG = /\n?<\/?pasted_content\b[^<>\n]*>\n?/g;

/** The form in which a prompt is stored and sent: plain, redacted, and at most 4 KiB, from its ends and between its pastes. */
export function retainPrompt(prompt: string): string {
  const ends = (prompt.length <= 2 * WINDOW ? [prompt] : [prompt.slice(0, WINDOW), prompt.slice(-WINDOW)]).map(scan);
  const text = unwrap(joinEnds(ends, ends));
  if (Buffer.byteLength(text) <= MAX_BYTES) return text;

  const kept = keepEnds(text, '');
  for (const start of findInterjections(prompt)) {
    const middle = scan(prompt.slice(start, start + WINDOW));
    const all = [...ends, middle];
    // A line with no end in sight may stop inside a secret.
    const line = /^.*?(?=\n|<pasted_content)/.exec(redactPart(middle, all))?.[0] ?? '';
    const request = firstBytes(unwrap(line), MIDDLE_BYTES);
    if (!kept.includes(request) && saysSomething(request)) return keepEnds(unwrap(joinEnds(ends, all)), request);
  }
  return kept;
}

function scan(raw: string): Part {
  return scanPart(stripControls(raw));
}

function keepEnds(text: string, middle: string): string {
  const separator = `\n${middle && `${OMISSION}\n${middle}\n`}${OMISSION}\n`;
  const head = firstBytes(text, HEAD_BYTES - Buffer.byteLength(separator));
  const tail = lastBytes(text, MAX_BYTES - HEAD_BYTES);
  return head.replace(/\n.{0,200}$/, '') + separator + tail.replace(/^.{0,200}\n/, '');
}

/** Redacts before it cuts, then drops what lies at each cut: half of a secret no longer looks like one. */
function joinEnds(ends: Part[], all: Part[]): string {
  const [head = '', tail] = ends.map((end) => redactPart(end, all));
  if (tail === undefined) return head;

  let headEnd = head.length;
  while (headEnd > 0 && /[!-~]/.test(head.charAt(headEnd - 1))) headEnd--;

  const wholeTail = tail.replace(new RegExp(`^(?:[!-~]{${EDGE_MARGIN},}|.{0,${EDGE_MARGIN}}[!-~]*)`, 'u'), '');
  return `${head.slice(0, headEnd).trimEnd()}\n${OMISSION}\n${wholeTail.trimStart()}`;
}

/** A paste becomes a fenced block, which the draft and any model can tell from what was typed. */
function unwrap(text: string): string {
  const typed = text.replace(MACHINE_BLOCK, '').replace(ATTACHMENT, '').trim();
  const isOnlyPaste =
    typed.startsWith('<pasted_content') &&
    /<\/pasted_content[^<>]*>$/.test(typed) &&
    typed.match(PASTE_TAG)?.length === 2;
  return typed.replace(PASTE_TAG, isOnlyPaste ? '' : '\n````\n').trim();
}
