import { isDeepStrictEqual } from 'node:util';
import { stripComments, type Node } from 'jsonc-parser';
import { currentNode, ourNodes, workingNode } from '../../agents/shared/installed.ts';
import type { EntriesSite, Entry } from '../../agents/types.ts';
import { UserError } from '../../errors.ts';
import {
  append,
  followPath,
  liftComments,
  lineEnd,
  member,
  parseDocument,
  remove,
  replace,
} from '../../system/json-edit.ts';
import type { Presence, SharedFormat } from './site.ts';

export function entriesFormat(site: EntriesSite): SharedFormat {
  return {
    encoding: 'utf8',
    add: (text) => addEntries(text, site),
    remove: (text) => (text.includes('alera-titles') && !isBlank(text) ? removeEntries(text, site) : text),
    isSafeEdit: (before, after) => isDeepStrictEqual(usersData(before, site), usersData(after, site)),
    presence: (text) => presenceIn(text, site),
    snippet: () => addEntries('', site),
  };
}

/** The user's entries keep their positions, since an agent may know an approved hook by its position. */
function addEntries(original: string, site: EntriesSite): string {
  let text = original;
  if (isBlank(text)) text += `${/[^\r\n\uFEFF]$/.test(text) ? lineEnd(text) : ''}{}${lineEnd(text)}`;
  parseDocument(text, site.allowsComments);
  for (const [key, value] of Object.entries(site.requires ?? {})) {
    const root = parseDocument(text);
    if (!member(root, key)) text = append(text, root, value, [key]);
  }
  text = keepComments(text, (root) => outdatedNodes(ourNodes(root, site), site));
  for (const entry of site.entries) text = addEntry(text, entry, site);
  return removeAll(text, (root) => outdatedNodes(ourNodes(root, site), site)[0]);
}

function addEntry(text: string, entry: Entry, site: EntriesSite): string {
  const root = parseDocument(text);
  const ours = ourNodes(root, site);
  if (currentNode(ours, entry, site)) return text;

  const { node, missing } = followPath(root, entry.path);
  if (node.type !== (missing.length > 0 ? 'object' : 'array')) {
    const name = entry.path.slice(0, entry.path.length - missing.length).join('.');
    throw new UserError(`"${name}" in it is not ${missing.length > 0 ? 'an object' : 'a list'}`);
  }
  if (missing.length > 0) return append(text, node, [entry.value], missing);
  const outdated = outdatedNodes(ours, site).find(({ parent }) => parent === node);
  return outdated ? replace(text, outdated, entry.value) : append(text, node, entry.value);
}

function outdatedNodes(ours: readonly Node[], site: EntriesSite): Node[] {
  const current = new Set(site.entries.map((entry) => currentNode(ours, entry, site)));
  return ours.filter((node) => !current.has(node));
}

function removeEntries(text: string, site: EntriesSite): string {
  const ours = (root: Node): Node[] => ourNodes(root, site);
  return removeAll(keepComments(text, ours), (root) => ours(root)[0]);
}

/** Comments inside our entries are the user's, so they move out of the entries that are about to go. */
function keepComments(text: string, leaving: (root: Node) => Node[]): string {
  return leaving(parseDocument(text))
    .toSorted((a, b) => b.offset - a.offset)
    .reduce(liftComments, text);
}

/** Also removes the lists and objects that this leaves empty, unless they hold a comment. */
function removeAll(original: string, next: (root: Node) => Node | undefined): string {
  let text = original;
  for (let node; (node = next(parseDocument(text)));) {
    while (node.parent?.parent?.type === 'property' && holdsOneItem(text, node.parent)) node = node.parent.parent;
    text = remove(text, node);
  }
  return text;
}

function holdsOneItem(text: string, container: Node): boolean {
  const source = text.slice(container.parent?.offset, container.offset + container.length);
  return container.children?.length === 1 && stripComments(source) === source;
}

function presenceIn(text: string, site: EntriesSite): Presence {
  if (isBlank(text)) return 'missing';
  const root = parseDocument(text);
  const ours = ourNodes(root, site);
  if (ours.length === 0) return 'missing';
  const hasKeys = Object.keys(site.requires ?? {}).every((key) => member(root, key));
  return hasKeys && site.entries.every((entry) => workingNode(ours, entry, site)) ? 'working' : 'outdated';
}

/** Every value that is the user's, in order and with the keys that lead to it. Undefined if the text does not parse. */
function usersData(text: string, site: EntriesSite): unknown[] | undefined {
  if (isBlank(text)) return [];
  let root: Node;
  try {
    root = parseDocument(text);
  } catch {
    return undefined;
  }
  const ours = new Set([...ourNodes(root, site), ...Object.keys(site.requires ?? {}).map((key) => member(root, key))]);
  const valuesIn = (node: Node | undefined, keys: unknown[]): unknown[] => {
    if (!node || ours.has(node)) return [];
    if (node.type === 'property') return valuesIn(node.children?.[1], [...keys, node.children?.[0]?.value]);
    return node.children ? node.children.flatMap((child) => valuesIn(child, keys)) : [{ keys, value: node.value }];
  };
  return valuesIn(root, []);
}

function isBlank(text: string): boolean {
  return stripComments(text).trim() === '';
}
