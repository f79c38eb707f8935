// The way back from an edited file to the user's original bytes. Through links, several targets may share the file.
import { diffChars } from 'diff';
import { formatOf } from './formats.ts';
import { digestOf, receiptFor, type Receipt, type Splice } from './receipts.ts';
import type { Part, SharedSite } from './site.ts';

type SharedPart = Part<SharedSite>;

/** The text without any of these parts. Undefined if we made the file and the user has put nothing in it. */
export function originalOf(text: string, parts: readonly SharedPart[]): string | undefined {
  return holdsAny(text, parts) ? undo(text, parts) : text;
}

export function holdsAny(text: string, parts: readonly SharedPart[]): boolean {
  return parts.some(({ site }) => formatOf(site).presence(text) !== 'missing');
}

/** Receipts that lead from the text back to the original, when their parts are taken out one after another. */
export function receiptsBackTo(original: string | undefined, text: string, parts: readonly SharedPart[]): Receipt[] {
  let rest = text;
  return parts.map((part, index) => {
    rest = without(rest, part);
    const receipt = { ...receiptFor(part.target, part.site.file), ...part, digest: digestOf(rest) };
    if (index < parts.length - 1) return { ...receipt, restore: [] };
    return { ...receipt, restore: original === undefined ? null : splicesBetween(rest, original) };
  });
}

/** Each receipt fits one state of the file, so the digests give the order. None fits once the user has edited it. */
function undo(text: string, parts: readonly SharedPart[]): string | undefined {
  const steps = parts.map((part) => {
    const rest = without(text, part);
    const receipt = receiptFor(part.target, part.site.file);
    return { part, rest, restore: receipt?.digest === digestOf(rest) ? receipt.restore : undefined };
  });
  const step = steps.find(({ restore }) => restore !== undefined) ?? steps[0];
  if (!step) return text;
  if (step.restore === null) return undefined;
  const others = parts.filter((part) => part !== step.part);
  return undo(applySplices(step.rest, step.restore ?? []), others);
}

/** A part that the user has rewritten cannot be taken out, and then counts as their own text. */
function without(text: string, { site }: SharedPart): string {
  try {
    return formatOf(site).remove(text);
  } catch {
    return text;
  }
}

function splicesBetween(from: string, to: string): Splice[] {
  return diffChars(from, to).map(({ added, removed, value }) => {
    if (added) return [0, 0, value];
    return removed ? [0, value.length, ''] : [value.length, 0, ''];
  });
}

function applySplices(text: string, splices: readonly Splice[]): string {
  let result = '';
  let position = 0;
  for (const [keep, drop, insert] of splices) {
    result += text.slice(position, position + keep) + insert;
    position += keep + drop;
  }
  return result + text.slice(position);
}
