import type { Tab } from '../../protocol/types.ts';
import type { Feed } from '../feed.ts';
import { clamp } from '../key-bindings.ts';
import { rowsOf, type Row } from './rows.ts';

/** The rows as they are now, and the one that is selected. The selection follows its agent when rows move. */
export class Selection {
  readonly #feed: Feed;
  #query = '';
  #rows: Row[] = [];
  #madeFrom: unknown[] = [];
  /** Undefined until there has been a row to select. */
  #tabId: string | undefined;
  #index = 0;

  constructor(feed: Feed) {
    this.#feed = feed;
  }

  get rows(): readonly Row[] {
    this.#catchUp();
    return this.#rows;
  }

  get index(): number {
    this.#catchUp();
    return this.#index;
  }

  get tab(): Tab | undefined {
    return this.rows[this.#index]?.tab;
  }

  move(steps: number): void {
    this.#selectAt(this.index + steps);
  }

  select(tabId: string): void {
    const index = this.rows.findIndex(({ tab }) => tab.tabId === tabId);
    if (index >= 0) this.#selectAt(index);
  }

  /** Selects the best match. Ending a search keeps the selection. */
  search(query: string): void {
    if (query === this.#query) return;
    this.#catchUp();
    this.#query = query;
    if (query.trim()) this.move(-Infinity);
  }

  #selectAt(index: number): void {
    this.#index = clamp(index, this.#rows.length);
    this.#tabId = this.#rows[this.#index]?.tab.tabId ?? this.#tabId;
  }

  #catchUp(): void {
    const { tabs, showsTitles, here } = this.#feed;
    const madeFrom = [tabs, showsTitles, this.#query];
    if (madeFrom.every((value, index) => value === this.#madeFrom[index])) return;
    this.#madeFrom = madeFrom;
    this.#rows = rowsOf([...tabs.values()], showsTitles, this.#query);
    const found = this.#rows.findIndex(({ tab }) => tab.tabId === (this.#tabId ?? here));
    this.#selectAt(found < 0 ? this.#index : found);
  }
}
