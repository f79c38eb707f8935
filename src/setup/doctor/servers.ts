import { causeOf } from '../../errors.ts';
import { note, ok, problem, run, type Finding } from '../../findings.ts';
import { openMultiplexer } from '../../multiplexers/index.ts';
import type { Diagnostics, ServerInfo, Tab, Untitled } from '../../protocol/types.ts';
import type { Settings } from '../../settings/schema.ts';

export async function checkServer(
  server: ServerInfo,
  tabs: readonly Tab[],
  { untitled, far }: Pick<Diagnostics, 'untitled' | 'far'>,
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
      const ofWindow =
        (await multiplexer?.diagnoseWindow?.({
          id: tab.pane,
          subject: subjectOf(tab),
          paneOption: idOf(tab),
          hasTitle: tab.title !== null && tab.status !== 'generating',
        })) ?? [];
      const ofTitle = far.includes(tab.tabId)
        ? checkFarTitle(tab, idOf(tab), settings)
        : checkTitle(tab, idOf(tab), untitled[tab.tabId], settings);
      findings.push(ofTitle, ...ofWindow);
    }
    return findings;
  } catch (error) {
    return [problem(subject, causeOf(error), `Check that ${address.kind} itself responds, and restart it if not`)];
  }
}

function checkTitle(
  tab: Tab,
  id: string,
  untitled: Untitled | undefined,
  { enabled, autoGenerate }: Settings,
): Finding {
  const subject = subjectOf(tab);
  const regenerate = run(`regenerate --pane ${id}`);
  if (tab.status === 'failed') return problem(subject, tab.error ?? 'its title failed', `Mend that. ${regenerate}`);
  if (tab.status === 'generating') return ok(subject, 'a title is on its way');
  if (tab.source) return ok(subject, `it has a ${tab.source} title`);
  if (!enabled) return note(subject, 'no title, as generation is off');
  if (!autoGenerate) return note(subject, 'no title, as autoGenerate is off', regenerate);
  switch (untitled?.reason) {
    case 'no-task-yet':
      return ok(subject, 'it has had no prompt that names a task yet');
    case 'hooks':
      return problem(subject, `no title: ${untitled.cause}`, untitled.fix);
    case 'silent':
      return note(
        subject,
        'no title yet: it has sent no event',
        'If your first prompt gives it none, restart the agent',
      );
    default:
      return problem(
        subject,
        'no title: its conversation began before the hooks ran, or while titles were off',
        regenerate,
      );
  }
}

function checkFarTitle(tab: Tab, id: string, { enabled, autoGenerate }: Settings): Finding {
  const place = 'it runs on another machine or in a container, and is known only by its terminal title';
  if (tab.source)
    return ok(subjectOf(tab), `${place}; it has ${tab.source === 'manual' ? 'a manual' : 'its own'} title`);
  const cause = enabled && autoGenerate ? 'that names no conversation' : 'automatic titles are off';
  return note(
    subjectOf(tab),
    `no title: ${place}; ${cause}`,
    `${run(`rename --pane ${id} TITLE`)} to name it yourself`,
  );
}

function subjectOf({ pane, agent }: Tab): string {
  return `pane ${pane}${agent ? ` (${agent})` : ''}`;
}
