// Tells our hooks from the user's own in an agent's files, for the watcher and for setup.
import { getNodePath, getNodeValue, parseTree, type Node } from 'jsonc-parser';
import { readText } from '../../system/files.ts';
import { member } from '../../system/json-edit.ts';
import { parseObject } from '../../system/json.ts';
import type { EntriesSite, Entry, FileSite, HookSite } from '../types.ts';
import { hasCurrentWording, isOurCommand, runsSameHook } from './hook-command.ts';

/** Whether a string in the user's file will do for the string that we would write. */
type Accepts = (found: string, wanted: string) => boolean;

/** Whether the agent will call our hook. Its first site is the one that does; others only register that one. */
export function isInstalled([site]: readonly HookSite[]): boolean {
  if (!site) return false;
  const text = readText(site.file);
  if (site.type === 'file')
    return hasOurHeader(text) || holdsAny(parseObject(text), parseObject(site.content), runsSameHook);
  const root = parseTree(text);
  if (root?.type !== 'object') return false;
  const values = site.entries.map(({ value }) => value);
  return ourNodes(root, site).some((node) => holdsAny(getNodeValue(node), values, stillWorks(site)));
}

/** Whether the text shows by itself that we wrote it. A JSON file can have no header, so it must be ours throughout. */
export function isWrittenByUs(site: FileSite, text: string): boolean {
  const wanted = parseObject(site.content);
  return hasOurHeader(text) || (wanted !== undefined && isEqual(parseObject(text), wanted, isOurCommand));
}

/** The list elements that hold only what we wrote, whether or not they are up to date. */
export function ourNodes(root: Node, site: EntriesSite): Node[] {
  const values = site.entries.map(({ value }) => value);
  const isOurs: Accepts = (found, wanted) => isOurCommand(found, wanted) || isMovedPlugin(found, wanted);
  const holdsOurs = (node: Node): boolean => holdsAny(getNodeValue(node), values, isOurs);
  const holdsOthers = (node: Node): boolean =>
    (node.children ?? []).some(
      (child) => (node.type === 'array' && child.type === 'object' && !holdsOurs(child)) || holdsOthers(child),
    );
  const collect = (node: Node): Node[] =>
    node.parent?.type === 'array' && holdsOurs(node) && !holdsOthers(node)
      ? [node]
      : (node.children ?? []).flatMap(collect);

  const sections = new Set(site.entries.map(({ path }) => member(root, path[0] ?? '')));
  return [...sections].flatMap((section) => (section ? collect(section) : []));
}

/** The node that `install` leaves as it is for this entry. */
export function currentNode(ours: readonly Node[], entry: Entry, site: EntriesSite): Node | undefined {
  return findNode(ours, entry, site.earlierCommands === 'keep' ? runsSameHook : Object.is);
}

/** The node that does this entry's work, though `install` might word its command differently. */
export function workingNode(ours: readonly Node[], entry: Entry, site: EntriesSite): Node | undefined {
  return findNode(ours, entry, stillWorks(site));
}

function stillWorks(site: EntriesSite): Accepts {
  return (found, wanted) =>
    runsSameHook(found, wanted) && (site.earlierCommands !== 'broken' || hasCurrentWording(found));
}

/** Where the user has added a hook of their own to our group, this finds our hook inside that group. */
function findNode(ours: readonly Node[], { path, value }: Entry, accepts: Accepts): Node | undefined {
  return ours.find((node) => {
    const location = getNodePath(node);
    if (!path.every((key, depth) => location[depth] === key)) return false;
    const listInGroup = location[path.length + 1];
    const wanted = listInGroup === undefined ? [value] : (value as Record<string, unknown>)[listInGroup];
    return Array.isArray(wanted) && wanted.some((candidate) => isEqual(getNodeValue(node), candidate, accepts));
  });
}

function isEqual(found: unknown, wanted: unknown, accepts: Accepts): boolean {
  if (found === wanted) return true;
  if (typeof found === 'string' && typeof wanted === 'string') return accepts(found, wanted);
  if (!isContainer(found) || !isContainer(wanted)) return false;
  const keys = Object.keys({ ...found, ...wanted });
  return keys.every((key) => isEqual(found[key], wanted[key], accepts));
}

function hasOurHeader(text: string): boolean {
  const header = text.split('\n', 3).join('\n');
  return namesUs(header) && /Managed file|replaces any edits/i.test(header);
}

/** Whether `found` is the absolute path of our plugin file in another folder, such as an earlier home. */
function isMovedPlugin(found: string, wanted: string): boolean {
  const tail = /\/alera-titles[\w./-]*\.[jt]sx?$/.exec(wanted)?.[0];
  return tail !== undefined && /^(file:|\/)/.test(found) && found.endsWith(tail);
}

/** Whether `found` holds one of the commands or plugin paths in `wanted`. */
function holdsAny(found: unknown, wanted: unknown, accepts: Accepts): boolean {
  const ours = [...new Set(stringsIn(wanted).filter(namesUs))];
  return stringsIn(found).some((text) => namesUs(text) && ours.some((our) => text === our || accepts(text, our)));
}

function namesUs(text: string): boolean {
  return text.includes('alera-titles');
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return isContainer(value) ? Object.values(value).flatMap(stringsIn) : [];
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
