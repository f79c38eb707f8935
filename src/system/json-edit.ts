// Edits JSON text and leaves every other byte as it was. jsonc-parser's own `modify` reformats the lines nearby.
import { isDeepStrictEqual } from 'node:util';
import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  visit,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { UserError } from '../errors.ts';
import { isObject, type JsonObject } from './json.ts';

const LINE_BREAK = /\r\n?|\n/;

export function parseDocument(text: string, allowsComments = true): Node {
  const errors: ParseError[] = [];
  const options = { disallowComments: !allowsComments, allowTrailingComma: allowsComments };
  const root = parseTree(text.replace(/^\uFEFF/, ' '), errors, options);
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split(LINE_BREAK).length;
    const problem = printParseErrorCode(errors[0].error).replace(/(?<=.)[A-Z]/g, ' $&');
    throw new UserError(`line ${line} is not valid JSON (${problem.toLowerCase()})`);
  }
  if (root?.type !== 'object') throw new UserError('it does not hold a JSON object');
  return root;
}

/** The value of an object's key. If the key is repeated, the last one counts, as it does for `JSON.parse`. */
export function member(object: Node, key: string): Node | undefined {
  return object.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
}

/** The deepest node that a path of keys leads to, and the keys that are missing below it. */
export function followPath(node: Node, path: readonly string[]): { node: Node; missing: readonly string[] } {
  const child = path[0] !== undefined && node.type === 'object' ? member(node, path[0]) : undefined;
  return child ? followPath(child, path.slice(1)) : { node, missing: path };
}

/** Adds an element to an array, or a value at a path of new keys to an object, laid out like its neighbours. */
export function append(text: string, container: Node, innermost: unknown, path: readonly string[] = []): string {
  const [key, ...deeperKeys] = path;
  const value = nest(deeperKeys, innermost);
  const closing = endOf(container) - 1;
  const at = startOfSpace(text, closing);
  const last = container.children?.at(-1);
  const inline = last ? !LINE_BREAK.test(text.slice(container.offset, closing)) : isMinified(text);
  const label = key === undefined ? '' : `${JSON.stringify(key)}:${inline ? '' : ' '}`;

  const outer = indentAt(text, container.offset);
  const indent = last && startsLine(text, last.offset) ? indentAt(text, last.offset) : outer + indentUnit(text);
  const item = inline ? label + JSON.stringify(value) : lineEnd(text) + indent + label + render(text, value, indent);
  const gap = inline || last || LINE_BREAK.test(text.slice(at, closing)) ? '' : lineEnd(text) + outer;

  if (!last) return splice(text, at, at, item + gap);
  if (commaBetween(text, endOf(last), closing) !== undefined) return splice(text, at, at, `${item},`);
  return splice(splice(text, at, at, item), endOf(last), endOf(last), ',');
}

export function replace(text: string, node: Node, value: unknown): string {
  const inline = !startsLine(text, node.offset) && !LINE_BREAK.test(text.slice(node.offset, endOf(node)));
  const rendered = inline ? JSON.stringify(value) : render(text, value, indentAt(text, node.offset));
  return splice(text, node.offset, endOf(node), rendered);
}

/** Sets the value at a path of keys, adding the objects that are missing. */
export function setValue(text: string, path: readonly string[], value: unknown): string {
  const { node, missing } = followPath(parseDocument(text), path);
  if (missing.length > 0) return append(text, node, value, missing);
  return isDeepStrictEqual(structuredClone(getNodeValue(node)), value) ? text : replace(text, node, value);
}

/** Makes a document hold exactly `wanted`, by editing only the keys whose values differ. */
export function updateDocument(text: string, wanted: JsonObject): string {
  return updateObject(text, [], structuredClone(getNodeValue(parseDocument(text))) as JsonObject, wanted);
}

function updateObject(text: string, path: readonly string[], current: JsonObject, wanted: JsonObject): string {
  let result = text;
  for (const [key, value] of Object.entries(wanted)) {
    const old = Object.hasOwn(current, key) ? current[key] : undefined;
    if (isObject(old) && isObject(value)) result = updateObject(result, [...path, key], old, value);
    else if (!isDeepStrictEqual(old, value)) result = setValue(result, [...path, key], value);
  }
  for (const key of Object.keys(current).filter((name) => !Object.hasOwn(wanted, name))) {
    const property = findNodeAtLocation(parseDocument(result), [...path, key])?.parent;
    if (property) result = remove(result, property);
  }
  return result;
}

function nest(path: readonly string[], value: unknown): unknown {
  return path.reduceRight((inner, key) => ({ [key]: inner }), value);
}

/** Takes an element or a property out, with its comma. The inverse of `append`. */
export function remove(text: string, node: Node): string {
  const container = node.parent as Node;
  const siblings = container.children ?? [];
  const index = siblings.indexOf(node);
  const previous = siblings[index - 1];
  const following = commaBetween(text, endOf(node), siblings[index + 1]?.offset ?? endOf(container) - 1);
  const preceding = following === undefined && previous ? commaBetween(text, endOf(previous), node.offset) : undefined;

  let result = following === undefined ? text : splice(text, following, following + 1, '');
  // If more follows the node on its line, the line break before it stays: the line before may end in a comment, which
  // would swallow that text.
  const keepsBreak = startsLine(text, node.offset) && !/^[ \t]*[\r\n]/.test(result.slice(endOf(node)));
  const from = keepsBreak ? node.offset : startOfSpace(text, node.offset);
  result = splice(result, from, endOf(node), '');
  return preceding === undefined ? result : splice(result, preceding, preceding + 1, '');
}

/** Moves the comments inside a node to just before it, so that they outlast its removal. */
export function liftComments(text: string, node: Node): string {
  const source = text.slice(node.offset, endOf(node));
  const nextLine = lineEnd(text) + indentAt(text, node.offset);
  let [comments, code, position] = ['', '', 0];
  visit(source, {
    onComment(offset, length) {
      comments += source.slice(offset, offset + length) + nextLine;
      code += source.slice(position, offset);
      position = offset + length;
    },
  });
  return splice(text, node.offset, endOf(node), comments + code + source.slice(position));
}

/** The line end for new lines. A lone CR is used only where the file has no other, as some parsers ignore it. */
export function lineEnd(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? (text.includes('\r') ? '\r' : '\n');
}

function render(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, undefined, indentUnit(text)).replaceAll('\n', lineEnd(text) + indent);
}

function commaBetween(text: string, from: number, to: number): number | undefined {
  const scanner = createScanner(text.slice(from, to), true);
  scanner.scan();
  const offset = from + scanner.getTokenOffset();
  return offset < to && text[offset] === ',' ? offset : undefined;
}

function isMinified(text: string): boolean {
  return text.includes('"') && !LINE_BREAK.test(text.trim());
}

function indentUnit(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
}

function lineBefore(text: string, offset: number): string {
  return text.slice(Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1, offset);
}

/** Where the white space before an offset begins. `trimEnd` would also take a no-break space from a comment's end. */
function startOfSpace(text: string, offset: number): number {
  let start = offset;
  while (/[ \t\r\n]/.test(text.charAt(start - 1))) start--;
  return start;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(lineBefore(text, offset))?.[0] ?? '';
}

function startsLine(text: string, offset: number): boolean {
  return lineBefore(text, offset).trim() === '';
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function splice(text: string, from: number, to: number, inserted: string): string {
  return text.slice(0, from) + inserted + text.slice(to);
}
