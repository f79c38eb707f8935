import { KEYS_SUBJECT, note, ok, problem, run, type Finding } from '../../findings.ts';
import type { DiagnosedPane, ServerAddress } from '../types.ts';
import { inspectServer, inspectWindow, serverVersion, type ServerFacts, type WindowFacts } from './inspect.ts';
import { LEVEL_FLAGS, type Override } from './overrides.ts';
import { isTooOld } from './prepare.ts';

const FIXED_BY: Record<NonNullable<WindowFacts['fixedBy']>, string> = {
  rename: 'you renamed it',
  creation: 'it was given one, as by `new-window -n`, tmuxinator or tmuxp',
  'program or creation': 'a program renamed it (allow-rename is on), or it was made with `new-window -n`',
};

const USE_NAME = 'Put #W in window-status-format and window-status-current-format';
const USE_BORDERS = 'Add to your tmux config: set -g @alera-pane-borders top';

export async function diagnoseServer(
  address: ServerAddress,
  subject: string,
  settings: { holdPaneTitle: boolean },
): Promise<Finding[]> {
  const version = await serverVersion(address);
  if (isTooOld(version)) return [problem(subject, `version ${version} is too old`, 'Install tmux 3.2a or later')];
  return checkServer(subject, version, await inspectServer(address), settings);
}

function checkServer(
  subject: string,
  version: string,
  { prepared, statusShows, labels, hasBorders, overrides, keys }: ServerFacts,
  settings: { holdPaneTitle: boolean },
): Finding[] {
  const attach = `${run('watch --daemon')} inside it`;
  const findings = [
    prepared
      ? ok(subject, `version ${version}, set up`)
      : note(subject, 'our name format or hooks are not in place', attach),
  ];
  if (statusShows === 'pane title' && labels === 'off' && !settings.holdPaneTitle) {
    const cause = 'the theme shows the pane title (#T), which agents overwrite';
    findings.push(problem(subject, cause, `${run('config set holdPaneTitle true')}, or have the theme show #W`));
  }
  if (statusShows === 'pane title' && labels === 'missing')
    findings.push(problem(subject, 'its status line has no labels yet', attach));
  if (statusShows === 'neither') findings.push(problem(subject, 'the theme does not show window names', USE_NAME));
  if (statusShows === 'nothing' && !hasBorders) findings.push(note(subject, 'the status line is off', USE_BORDERS));
  const hiding = overrides.filter(({ shows }) => shows !== 'nothing' || !hasBorders);
  findings.push(...hiding.map((override) => checkOverride(subject, override, settings)));
  const working = keys.filter(({ state }) => state === 'ours').map(({ key, purpose }) => `prefix ${key} ${purpose}`);
  if (working.length > 0) findings.push(ok(KEYS_SUBJECT, working.join('; ')));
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

function checkOverride(subject: string, override: Override, settings: { holdPaneTitle: boolean }): Finding {
  const { level, id, option, shows } = override;
  const unset = `\`tmux set -u${LEVEL_FLAGS[level]} -t '${id}' ${option}\``;
  const own = `${level} ${id} has its own ${option}`;
  if (!shows) {
    const fix = `Set that hook with -g, and run inside that server ${unset}`;
    return note(subject, `${own} hook, which hides ours, so marks and titles may lag`, fix);
  }
  if (shows === 'nothing') return note(subject, `the status line is off in ${level} ${id}`, USE_BORDERS);
  return shows === 'window name' || (shows === 'pane title' && settings.holdPaneTitle)
    ? note(subject, `${own}, which shows no marks`, `Set it with -g, and run inside that server ${unset}`)
    : problem(subject, `${own}, which shows no titles`, `Put #W in it, or run inside that server ${unset}`);
}

export async function diagnoseWindow(
  address: ServerAddress,
  { id: pane, subject, paneOption, hasTitle }: DiagnosedPane,
): Promise<Finding[]> {
  const { fixedBy, hasOwnFormat, hasName, hasLabel } = await inspectWindow(address, pane);
  if (hasTitle && !hasName)
    return [problem(subject, 'its title is missing from tmux', run(`regenerate --pane ${paneOption}`))];
  if (hasLabel || !hasTitle) return [];
  if (fixedBy) {
    const cause = `its window keeps a manual name: ${FIXED_BY[fixedBy]}`;
    const lasting = fixedBy === 'program or creation' ? ', and add to your tmux config: set -g allow-rename off' : '';
    return [
      (fixedBy === 'program or creation' ? problem : note)(subject, cause, run(`reset --pane ${paneOption}`) + lasting),
    ];
  }
  if (!hasOwnFormat) return [];
  const cause =
    'its window has an automatic-rename-format of its own, as the tmux-window-name plugin sets, which hides ours';
  return [
    problem(
      subject,
      cause,
      `Turn that plugin off, then run inside that server \`tmux set -wu -t ${pane} automatic-rename-format\``,
    ),
  ];
}
