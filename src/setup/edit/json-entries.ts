import { isDeepStrictEqual } from 'node:util';
import { getNodePath, getNodeValue, stripComments, type Node } from 'jsonc-parser';
import { UserError } from '../../errors.ts';
import { append, lineEnd, member, nest, parseDocument, remove, replace } from '../../system/json-edit.ts';
import type { EntriesSite, SharedFormat } from './site.ts';

type Entry = EntriesSite['entries'][number];

export function entriesFormat(site: EntriesSite): SharedFormat {
  return {
    encoding: 'utf8',
    add: (text) => addEntries(text, site),
    remove: (text) => (isBlank(text) ? text : removeEntries(text, site)),
    snippet: () => addEntries('', site),
  };
}

/** Others' entries keep their positions, since Codex trusts a hook by its position. */
function addEntries(original: string, site: EntriesSite): string {
  let text = original;
  if (isBlank(text)) text += `${/[^\n\uFEFF]$/.test(text) ? lineEnd(text) : ''}{}${lineEnd(text)}`;
  parseDocument(text, site.allowsComments);
  for (const [key, value] of Object.entries(site.requires ?? {})) {
    const root = parseDocument(text);
    if (!member(root, key)) text = append(text, root, value, key);
  }
  for (const entry of site.entries) text = addEntry(text, entry, site);
  return removeAll(text, (root) => {
    const current = new Set(site.entries.map((entry) => findEntry(root, entry, site)));
    return ourNodes(root, site).find((node) => !current.has(node));
  });
}

function addEntry(text: string, entry: Entry, site: EntriesSite): string {
  const root = parseDocument(text);
  if (findEntry(root, entry, site)) return text;

  let node = root;
  for (const [depth, key] of entry.path.entries()) {
    const rest = entry.path.slice(depth + 1);
    const child = member(node, key);
    if (!child) return append(text, node, nest(rest, [entry.value]), key);
    if (child.type !== (rest.length > 0 ? 'object' : 'array')) {
      const name = entry.path.slice(0, depth + 1).join('.');
      throw new UserError(`"${name}" in it is not ${rest.length > 0 ? 'an object' : 'a list'}`);
    }
    node = child;
  }
  const current = new Set(site.entries.map((other) => findEntry(root, other, site)));
  const outdated = ourNodes(root, site).find((ours) => ours.parent === node && !current.has(ours));
  return outdated ? replace(text, outdated, entry.value) : append(text, node, entry.value);
}

function removeEntries(text: string, site: EntriesSite): string {
  return removeAll(text, (root) => ourNodes(root, site)[0]);
}

/** Lists and objects that held nothing else go too, unless they hold a comment. */
function removeAll(original: string, next: (root: Node) => Node | undefined): string {
  let text = original;
  for (let node; (node = next(parseDocument(text)));) {
    while (node.parent?.parent?.type === 'property' && holdsOnly(text, node.parent)) node = node.parent.parent;
    text = remove(text, node);
  }
  return text;
}

function holdsOnly(text: string, container: Node): boolean {
  const source = text.slice(container.parent?.offset, container.offset + container.length);
  return container.children?.length === 1 && stripComments(source) === source;
}

/** The entry, or its hook in a group that the user has added their own to. */
function findEntry(root: Node, { path, value }: Entry, site: EntriesSite): Node | undefined {
  return ourNodes(root, site).find((node) => {
    const location = getNodePath(node);
    if (!path.every((key, depth) => location[depth] === key)) return false;
    const group = location[path.length + 1];
    const wanted = group === undefined ? [value] : (value as Record<string, unknown>)[group];
    const found: unknown = structuredClone(getNodeValue(node));
    return Array.isArray(wanted) && wanted.some((candidate) => isDeepStrictEqual(found, candidate));
  });
}

/** List elements that are wholly ours. */
function ourNodes(root: Node, site: EntriesSite): Node[] {
  const marks = site.entries.flatMap(({ value }) => stringsIn(value)).filter((text) => text.includes('alera-titles'));
  // A user's own command may well run `alera-titles` or our hook, so only the whole of ours is proof.
  const isMark = (text: string): boolean =>
    text.includes('alera-titles') && marks.some((mark) => anywhere(mark) === anywhere(text) || samePlugin(mark, text));
  const isMarked = (node: Node): boolean => stringsIn(getNodeValue(node)).some(isMark);
  const holdsOthers = (node: Node): boolean =>
    (node.children ?? []).some(
      (child) => (node.type === 'array' && child.type === 'object' && !isMarked(child)) || holdsOthers(child),
    );
  const collect = (node: Node): Node[] =>
    node.parent?.type === 'array' && isMarked(node) && !holdsOthers(node)
      ? [node]
      : (node.children ?? []).flatMap(collect);

  const sections = new Set(site.entries.map(({ path }) => member(root, path[0] ?? '')));
  return [...sections].flatMap((section) => (section ? collect(section) : []));
}

/** A command without the folder of our hook, which moves with the user's home. */
function anywhere(command: string): string {
  return command.replace(/(?<= )(?:'\/[^']*|\/\S*)\/alera-titles\/hook'?/g, 'HOOK');
}

/** The same plugin file in another folder, as after a move to a new home. */
function samePlugin(mark: string, text: string): boolean {
  const tail = /\/alera-titles[\w./-]*\.[jt]sx?$/.exec(mark)?.[0];
  return tail !== undefined && /^(file:|\/)/.test(text) && text.endsWith(tail);
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

function isBlank(text: string): boolean {
  return stripComments(text).trim() === '';
}
