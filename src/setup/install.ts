import { causeOf } from '../errors.ts';
import { changesFile, install, planInstall, snippetFor, uninstall, type Edit } from './edit/edit.ts';
import { allReceipts } from './edit/receipts.ts';
import type { Site } from './edit/site.ts';
import { abbreviate } from './edit/user-files.ts';
import { leaveOut, takeIn } from './managed/scripts.ts';
import type { Target } from './targets/types.ts';

/** What became, or would become, of one file. */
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
  return target.sites().map((site) => attempt(site, () => install(target.name, site)));
}

/** Also from files that it went into under another environment, such as a second `CLAUDE_CONFIG_DIR`. */
export function uninstallTarget(target: Target): Outcome[] {
  if (target.kind === 'agent') leaveOut(target.name);
  const recorded = allReceipts().filter((receipt) => receipt.target === target.name);
  const sites = new Map([...recorded.map(({ site }) => site), ...target.sites()].map((site) => [site.file, site]));
  return [...sites.values()].toReversed().map((site) => attempt(site, uninstall));
}

export function describeRefusal({ site, cause }: Refusal): string {
  return abbreviate(`left ${site.file} alone: ${cause}`);
}

export function adviceFor({ site }: Refusal): string {
  const snippet = snippetFor(site);
  return snippet ? `\nMend that and try again, or add this to it yourself:\n${snippet.trimEnd()}` : '';
}

function attempt(site: Site, edit: (site: Site) => Edit): Outcome {
  try {
    return edit(site);
  } catch (error) {
    return { site, cause: causeOf(error) };
  }
}
