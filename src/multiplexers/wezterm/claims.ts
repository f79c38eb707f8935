import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { causeOf, UserError } from '../../errors.ts';

const VERSION = 1;

/** Marks a tab's title as ours to change. */
export interface Claim {
  /** The titles that are ours to replace. Any other one is the user's. */
  titles: string[];
  /** The user's title that a regeneration replaced. */
  userTitle?: string;
  /** The pane whose regeneration replaced it. The user's title returns when that pane has no name. */
  taker?: number;
  /** Our title as it was when another tool added its mark. That tool may put it back later. */
  undecorated?: string;
}

interface Stored {
  version: number;
  names: [string, string][];
  claims: [number, Claim][];
}

/** WezTerm keeps one title per tab and not who wrote it. This file remembers which titles are ours, across watcher restarts. */
export class Claims {
  /** By pane id. */
  readonly names: Map<string, string>;
  /** By tab id. */
  readonly claims: Map<number, Claim>;
  readonly #folder: string;
  readonly #file: string;
  #saved: string;

  constructor(folder: string) {
    this.#folder = folder;
    this.#file = join(folder, 'tabs.json');
    [this.names, this.claims] = load(this.#file);
    this.#saved = this.#serialize();
  }

  save(): void {
    const text = this.#serialize();
    const isEmpty = this.names.size + this.claims.size === 0;
    if (text === this.#saved && (isEmpty || existsSync(this.#file))) return;
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      // No fsync: the tabs do not outlive the machine either.
      writeFileAtomic.sync(this.#file, text, { mode: 0o600, fsync: false });
    } catch (error) {
      throw new UserError(`cannot write ${this.#file}: ${causeOf(error)}`);
    }
    this.#saved = text;
  }

  #serialize(): string {
    return JSON.stringify({ version: VERSION, names: [...this.names], claims: [...this.claims] } satisfies Stored);
  }
}

function load(file: string): [Map<string, string>, Map<number, Claim>] {
  try {
    const stored = JSON.parse(readFileSync(file, 'utf8')) as Stored;
    if (stored.version === VERSION) return [new Map(stored.names), new Map(stored.claims)];
  } catch {
    // With no record, every title counts as the user's, and none is lost.
  }
  return [new Map(), new Map()];
}
