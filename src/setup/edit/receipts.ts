import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { parseObject } from '../../system/json.ts';
import { makePrivateFolder, managedPaths } from '../../system/paths.ts';
import type { Site } from './site.ts';

const FORMAT_VERSION = 1;

/** Keep this many characters, drop this many, then insert this text. */
export type Splice = [keep: number, drop: number, insert: string];

/** What `install` did to one file. It holds no copy of the file, which may have keys in it. */
export interface Receipt {
  target: string;
  site: Site;
  /** Of a file that is all ours as we wrote it; of a shared file with our part taken out. */
  digest: string;
  /** From the latter to the original, which differ in white space and empty brackets. Null if we made the file. */
  restore: Splice[] | null;
  /** The outermost folder that we made for it. */
  madeFolder?: string;
}

export function digestOf(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

export function allReceipts(): Receipt[] {
  const names = existsSync(receiptFolder()) ? readdirSync(receiptFolder()) : [];
  return names.filter((name) => name.endsWith('.json')).flatMap((name) => read(join(receiptFolder(), name)) ?? []);
}

export function receiptFor(file: string): Receipt | undefined {
  return existsSync(receiptFile(file)) ? read(receiptFile(file)) : undefined;
}

export function saveReceipt(receipt: Receipt): void {
  const site = receipt.site.type === 'file' ? { ...receipt.site, content: '' } : receipt.site;
  makePrivateFolder(receiptFolder());
  const text = JSON.stringify({ ...receipt, site, version: FORMAT_VERSION });
  writeFileAtomic.sync(receiptFile(site.file), text, { mode: 0o600 });
}

export function dropReceipt(file: string): void {
  rmSync(receiptFile(file), { force: true });
}

function read(file: string): Receipt | undefined {
  const receipt = parseObject(readFileSync(file, 'utf8'));
  return receipt?.version === FORMAT_VERSION ? (receipt as unknown as Receipt) : undefined;
}

function receiptFolder(): string {
  return join(managedPaths().folder, 'installed');
}

function receiptFile(file: string): string {
  return join(receiptFolder(), `${digestOf(file).slice(0, 16)}.json`);
}
