import { createHash } from 'node:crypto';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { HookSite } from '../../agents/types.ts';
import { readText } from '../../system/files.ts';
import { parseObject } from '../../system/json.ts';
import { makePrivateFolder, managedPaths } from '../../system/paths.ts';
import type { LineSite } from './site.ts';

const FORMAT_VERSION = 1;

/** One step of an edit: keep this many characters, drop this many, then insert this text. */
export type Splice = [keep: number, drop: number, insert: string];

/** What `install` did to one file for one target. It holds no copy of the file, which may have keys in it. */
export interface Receipt {
  target: string;
  /** A line's syntax is not stored. Its target supplies it again. */
  site: HookSite | Omit<LineSite, 'syntax'>;
  /** For a file that is all ours, the digest of what we wrote. For a user's file, that of the file without our part. */
  digest: string;
  /**
   * Taking our part out can leave small differences from the original, such as a final line end. These edits undo them,
   * and apply only while `digest` still matches. Null if the file did not exist before.
   */
  restore: Splice[] | null;
  /** The topmost folder that we made for the file. */
  madeFolder?: string;
}

export function digestOf(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

export function allReceipts(): Receipt[] {
  const names = existsSync(receiptFolder()) ? readdirSync(receiptFolder()) : [];
  return names.filter((name) => name.endsWith('.json')).flatMap((name) => read(join(receiptFolder(), name)) ?? []);
}

export function receiptFor(target: string, file: string): Receipt | undefined {
  return read(receiptFile(target, file));
}

export function saveReceipt(receipt: Receipt): void {
  const site = { ...receipt.site, syntax: undefined, content: receipt.site.type === 'file' ? '' : undefined };
  makePrivateFolder(receiptFolder());
  const text = JSON.stringify({ ...receipt, site, version: FORMAT_VERSION });
  writeFileAtomic.sync(receiptFile(receipt.target, site.file), text, { mode: 0o600 });
}

export function dropReceipt(target: string, file: string): void {
  rmSync(receiptFile(target, file), { force: true });
}

function read(file: string): Receipt | undefined {
  const receipt = parseObject(readText(file));
  return receipt?.version === FORMAT_VERSION ? (receipt as unknown as Receipt) : undefined;
}

function receiptFolder(): string {
  return join(managedPaths().folder, 'installed');
}

/** Version 0.1.0 named a receipt after the file alone. Such a receipt keeps its name. */
function receiptFile(target: string, file: string): string {
  const named = (key: string): string => join(receiptFolder(), `${digestOf(key).slice(0, 16)}.json`);
  return read(named(file))?.target === target ? named(file) : named(`${target} ${file}`);
}
