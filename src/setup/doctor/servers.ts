import { causeOf } from '../../errors.ts';
import { note, ok, problem, run, type Finding } from '../../findings.ts';
import { openMultiplexer } from '../../multiplexers/index.ts';
import type { ServerInfo, Tab } from '../../protocol/types.ts';
import type { Settings } from '../../settings/schema.ts';

export async function checkServer(
  server: ServerInfo,
  tabs: readonly Tab[],
  settings: Settings,
  isOnlyOne: boolean,
): Promise<Finding[]> {
  const { key, address } = server;
  const subject = `${address.kind} server${address.pid ? ` ${address.pid}` : ''}`;
  const own = tabs.filter(({ tabId }) => tabId.startsWith(`${key}:`));
  // Pane ids repeat between servers.
  const idOf = (tab: Tab): string => (isOnlyOne ? tab.pane : tab.tabId);
  try {
    const multiplexer = openMultiplexer(address, key);
    const findings = (await multiplexer?.diagnose(subject, settings)) ?? [];
    for (const tab of multiplexer?.isRunning() ? own : []) {
      const ofWindow = (await multiplexer?.diagnoseWindow?.(tab.pane, subjectOf(tab), idOf(tab))) ?? [];
      findings.push(checkTitle(tab, idOf(tab), settings), ...ofWindow);
    }
    return findings;
  } catch (error) {
    return [problem(subject, causeOf(error), `Check that ${address.kind} itself responds, and restart it if not`)];
  }
}

function checkTitle(tab: Tab, id: string, { autoGenerate }: Settings): Finding {
  const subject = subjectOf(tab);
  const regenerate = `regenerate --pane ${id}`;
  if (tab.status === 'failed')
    return problem(subject, tab.error ?? 'its title failed', `Mend that. ${run(regenerate)}`);
  if (tab.status === 'generating') return ok(subject, 'a title is on its way');
  if (tab.source) return ok(subject, `it has a ${tab.source} title`);
  const cause = autoGenerate
    ? 'no title: it has had no prompt that names a task, or its conversation began before the hooks ran'
    : 'no title, as autoGenerate is off';
  return note(
    subject,
    cause,
    `${run(regenerate)}. If new conversations get none either, restart the agent, and run doctor with its variables (such as CLAUDE_CONFIG_DIR)`,
  );
}

function subjectOf({ pane, agent }: Tab): string {
  return `pane ${pane}${agent ? ` (${agent})` : ''}`;
}
