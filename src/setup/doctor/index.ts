import { release } from 'node:os';
import { ago, note, problem, type Finding } from '../../findings.ts';
import { ANY_MULTIPLEXER } from '../../multiplexers/catalog.ts';
import { version } from '../../package.ts';
import type { Unplaced } from '../../protocol/types.ts';
import { redact } from '../../secrets/redact.ts';
import { defaults } from '../../settings/schema.ts';
import { abbreviate } from '../edit/user-files.ts';
import { runningServers } from '../servers.ts';
import { checkChain, recentLog } from './chain.ts';
import { checkInstalls } from './installs.ts';
import { checkProviders, explainUnknownEnvironments } from './providers.ts';
import { checkServer } from './servers.ts';
import { checkNotifications, checkSettings, confirmSettings } from './settings.ts';

export interface Diagnosis {
  version: string;
  node: string;
  system: string;
  findings: Finding[];
}

/** Checks each link from an agent's hook to the status line, in that order. */
export async function diagnose({ askProviders }: { askProviders: boolean }): Promise<Diagnosis> {
  // With a broken file, the watcher generates nothing either.
  const { finding, settings = { ...defaults, enabled: false } } = checkSettings();
  const { findings: chain, watcher } = await checkChain();
  try {
    const diagnostics = await watcher?.request('watcher.diagnostics');
    const { unplaced = [], lastEventAt = {}, untitled = {}, unknownEnvironments = [], far = [] } = diagnostics ?? {};
    const tabs = (await watcher?.request('tabs.list')) ?? [];
    const servers = await runningServers(watcher);
    // A far agent needs no hooks and no provider here.
    const local = tabs.filter(({ tabId }) => !far.includes(tabId));
    const running = local.flatMap(({ agent }) => agent ?? []);
    const [providers, ...perServer] = await Promise.all([
      askProviders && settings.enabled ? checkProviders(settings, watcher, local) : [],
      explainUnknownEnvironments(
        tabs.filter(({ tabId }) => unknownEnvironments.includes(tabId)),
        settings,
      ),
      ...servers.map((server) => checkServer(server, tabs, { untitled, far }, settings, servers.length === 1)),
    ]);
    const findings = [
      await confirmSettings(finding, watcher),
      ...checkNotifications(settings),
      ...checkInstalls(settings, running, lastEventAt),
      ...chain,
      ...explainUnplaced(unplaced),
      ...providers,
      ...(servers.length > 0
        ? perServer.flat()
        : [note('multiplexer', 'none is running here', `Start ${ANY_MULTIPLEXER}`)]),
      ...recentLog(),
    ];
    return {
      version,
      node: process.version,
      system: `${process.platform} ${release()}`,
      findings: findings.map(safeToShare),
    };
  } finally {
    watcher?.close();
  }
}

function explainUnplaced(unplaced: readonly Unplaced[]): Finding[] {
  const latest = new Map(unplaced.map((event) => [`${event.agent} ${event.reason}`, event]));
  return [...latest.values()].map(
    ({ agent, reason, at, inPane, fix = `Run the agent directly in a ${ANY_MULTIPLEXER} pane` }) =>
      (inPane ? problem : note)(agent, `an event found no pane ${ago(at)}: ${reason}`, fix),
  );
}

function safeToShare({ message, fix, ...finding }: Finding): Finding {
  return { ...finding, message: redact(abbreviate(message)), ...(fix && { fix: abbreviate(fix) }) };
}
