import { causeOf } from '../errors.ts';
import { changesFile, install, planInstall, snippetFor, uninstall, type Edit } from './edit/edit.ts';
import { allReceipts } from './edit/receipts.ts';
import type { Part, Site } from './edit/site.ts';
import { abbreviate } from './edit/user-files.ts';
import { leaveOut, takeIn } from './managed/scripts.ts';
import { targets } from './targets/index.ts';
import type { Target } from './targets/types.ts';

/** The edit that was or would be made to one file, or the reason why the file is left alone. */
export type Outcome = Edit | Refusal;

export interface Refusal {
  site: Site;
  cause: string;
}

export function isRefusal(outcome: Outcome): outcome is Refusal {
  return 'cause' in outcome;
}

export function isChange(outcome: Outcome): outcome is Edit {
  return !isRefusal(outcome) && changesFile(outcome);
}

export function planTarget(target: Target): Outcome[] {
  return target.sites().map((site) => attempt(site, planInstall));
}

export function installTarget(target: Target): Outcome[] {
  if (target.kind === 'agent') takeIn(target.name);
  return target.sites().map((site) => attempt(site, () => install({ target: target.name, site }, recordedParts())));
}

/** Also cleans the files that `install` chose under another environment, such as a second account's settings. */
export function uninstallTarget(target: Target): Outcome[] {
  if (target.kind === 'agent') leaveOut(target.name);
  const recorded = recordedParts().filter((part) => part.target === target.name);
  const sites = new Map([...recorded.map(({ site }) => site), ...target.sites()].map((site) => [site.file, site]));
  return [...sites.values()]
    .toReversed()
    .map((site) => attempt(site, () => uninstall({ target: target.name, site }, recordedParts())));
}

export function describeRefusal({ site, cause }: Refusal): string {
  return abbreviate(`left ${site.file} alone: ${cause}`);
}

export function adviceFor({ site }: Refusal): string {
  const snippet = snippetFor(site);
  return snippet ? `\nMend that and try again, or add this to it yourself:\n${snippet.trimEnd()}` : '';
}

function recordedParts(): Part[] {
  return allReceipts().flatMap(({ target, site }): Part[] => {
    if (site.type !== 'line') return [{ target, site }];
    const syntax = targets.find(({ name }) => name === target)?.lineSyntax;
    return syntax ? [{ target, site: { ...site, syntax } }] : [];
  });
}

function attempt(site: Site, edit: (site: Site) => Edit): Outcome {
  try {
    return edit(site);
  } catch (error) {
    return { site, cause: causeOf(error) };
  }
}
