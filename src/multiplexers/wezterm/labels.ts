import { fitLabels, NARROWEST_LABEL } from '../../text/labels.ts';
import { displayWidth } from '../../text/width.ts';
import type { Mark } from '../types.ts';

/** What the Lua module draws for a tab with an agent or a name. With no `name`, it draws the tab's title. */
export interface Label {
  mark?: Mark;
  name?: string;
  /** The name in ever shorter forms. */
  forms?: string[];
  /** The tab's title is only there to carry the mark, so the module draws the pane's. */
  is_stand_in?: boolean;
}

/** An entry of the mailbox's `labels`. The module finds the tab by the fields before `label`. */
export interface LabelledTab {
  id: number;
  window: number;
  workspace: string;
  title: string;
  label?: Label;
}

/** Shortens names for the Lua module, which only has to pick the form that fits. */
export class LabelForms {
  /** By the names of one window's tabs. */
  #known = new Map<string, string[][]>();

  addTo(tabs: LabelledTab[]): LabelledTab[] {
    const before = this.#known;
    this.#known = new Map();
    for (const window of new Set(tabs.map((tab) => tab.window))) {
      const labels = tabs.flatMap((tab) => (tab.window === window && tab.label?.name ? tab.label : []));
      const names = labels.map(({ name = '' }) => name);
      const key = names.join('\n');
      const forms = before.get(key) ?? fitLabels(names).map((fit, index) => formsOf(names[index] ?? '', fit));
      this.#known.set(key, forms);
      for (const [index, label] of labels.entries()) label.forms = forms[index];
    }
    return tabs;
  }
}

function formsOf(name: string, fit: (width: number) => string): string[] {
  const forms: string[] = [];
  for (let width = displayWidth(name) - 1; width >= NARROWEST_LABEL;) {
    const form = fit(width);
    forms.push(form);
    width = Math.min(width, displayWidth(form)) - 1;
  }
  return forms;
}
