import { causeOf } from '../../errors.ts';
import { note, ok, problem, run, type Finding } from '../../findings.ts';
import {
  inspectServer,
  inspectWindow,
  serverVersion,
  type ServerFacts,
  type WindowFacts,
} from '../../multiplexers/tmux/diagnose.ts';
import { isTooOld } from '../../multiplexers/tmux/prepare.ts';
import type { ServerInfo, Tab } from '../../protocol/types.ts';
import type { Settings } from '../../settings/schema.ts';
import { openServer } from '../servers.ts';

const FIXED_BY: Record<NonNullable<WindowFacts['fixedBy']>, string> = {
  rename: 'you renamed it',
  creation: 'it was given one, as by `new-window -n`, tmuxinator or tmuxp',
  'program or creation': 'a program renamed it (allow-rename is on), or it was made with `new-window -n`',
};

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
    if (address.kind !== 'tmux') {
      const multiplexer = openServer(server);
      await multiplexer?.panes();
      // A mux server leaves its socket behind.
      if (!multiplexer?.isRunning()) return [note(subject, 'it has ended', 'Start it again if you still need it')];
      return [ok(subject, 'it answers'), ...own.map((tab) => checkTitle(tab, idOf(tab), settings))];
    }
    const version = await serverVersion(address);
    if (isTooOld(version)) {
      return [problem(subject, `version ${version} is too old`, 'Install tmux 3.2a or later')];
    }
    const findings = checkTmux(subject, version, await inspectServer(address), settings);
    for (const tab of own)
      findings.push(
        checkTitle(tab, idOf(tab), settings),
        ...checkWindow(tab, idOf(tab), await inspectWindow(address, tab.pane)),
      );
    return findings;
  } catch (error) {
    return [problem(subject, causeOf(error), `Check that ${address.kind} itself responds, and restart it if not`)];
  }
}

function checkTmux(
  subject: string,
  version: string,
  { prepared, statusShows, keys }: ServerFacts,
  settings: Settings,
): Finding[] {
  const attach = `${run('watch --daemon')} inside it`;
  const findings = [
    prepared
      ? ok(subject, `version ${version}, set up`)
      : note(subject, 'our name format or hooks are not in place', attach),
  ];
  const useName = 'Put #W in window-status-format and window-status-current-format';
  if (statusShows === 'pane title' && !settings.holdPaneTitle) {
    const cause = 'the theme shows the pane title (#T), which agents overwrite';
    findings.push(problem(subject, cause, `${run('config set holdPaneTitle true')}, or have the theme show #W`));
  }
  if (statusShows === 'neither') findings.push(problem(subject, 'the theme does not show window names', useName));
  if (statusShows === 'nothing') {
    findings.push(note(subject, 'the status line is off', 'Add to your tmux config: set -g @alera-pane-borders top'));
  }
  for (const { option, key, state } of keys) {
    const choose = `Choose another in your tmux config, then reload it: set -g ${option} KEY`;
    if (state === 'taken') findings.push(note(subject, `prefix ${key} is taken by a binding of yours`, choose));
    if (state === 'unbound' && prepared)
      findings.push(
        note(subject, `prefix ${key} is not bound`, `${attach}. If tmux has no such key: set -g ${option} KEY`),
      );
  }
  return findings;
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

function checkWindow(tab: Tab, id: string, { fixedBy, hasOwnFormat }: WindowFacts): Finding[] {
  const subject = subjectOf(tab);
  if (fixedBy) {
    const cause = `its window keeps a manual name: ${FIXED_BY[fixedBy]}`;
    const lasting = fixedBy === 'program or creation' ? ', and add to your tmux config: set -g allow-rename off' : '';
    return [(fixedBy === 'rename' ? note : problem)(subject, cause, run(`reset --pane ${id}`) + lasting)];
  }
  if (!hasOwnFormat) return [];
  const cause =
    'its window has an automatic-rename-format of its own, as the tmux-window-name plugin sets, which hides ours';
  return [
    problem(
      subject,
      cause,
      `Turn that plugin off, then run inside that server \`tmux set -wu -t ${tab.pane} automatic-rename-format\``,
    ),
  ];
}

function subjectOf({ pane, agent }: Tab): string {
  return `pane ${pane}${agent ? ` (${agent})` : ''}`;
}
