import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf, UserError } from '../../../errors.ts';
import { KEYS_SUBJECT } from '../../../findings.ts';
import { ANY_MULTIPLEXER } from '../../../multiplexers/catalog.ts';
import { packageRoot } from '../../../package.ts';
import { connect, type WatcherClient } from '../../../protocol/client.ts';
import { startWatcher } from '../../../protocol/start-watcher.ts';
import { readSettings } from '../../../settings/read.ts';
import type { Settings } from '../../../settings/schema.ts';
import { hasConfigFolder, isInUse, isOnPath } from '../../../setup/detect.ts';
import { diagnose } from '../../../setup/doctor/index.ts';
import { abbreviate } from '../../../setup/edit/user-files.ts';
import { adviceFor, describeRefusal, isChange, isRefusal, planTarget } from '../../../setup/install.ts';
import { assumeInstallHere, installHere } from '../../../setup/managed/move.ts';
import { placesToAttach } from '../../../setup/servers.ts';
import { targets } from '../../../setup/targets/index.ts';
import type { Target } from '../../../setup/targets/types.ts';
import { statePaths } from '../../../system/paths.ts';
import { shellQuote } from '../../../text/shell-quote.ts';
import { showFinding } from '../../show-finding.ts';
import { withWatcher } from '../../with-watcher.ts';
import { installAndReport } from '../install.ts';
import { regenerateTabs } from '../regenerate.ts';
import { confirm } from './confirm.ts';
import { describeDestination } from './destination.ts';
import { showEdit } from './show-edit.ts';

export async function setup({ yes, dryRun }: { yes?: boolean; dryRun?: boolean }): Promise<void> {
  assumeInstallHere();
  // A broken file may be the one that turns an agent off, so it ends the set-up.
  const settings = readSettings();
  const found = targets.filter(isInUse);
  const chosen = found.filter(({ name }) => settings[`agents.${name}.hooks`] !== false);
  const edits = showPlan(found, chosen, settings);
  if (dryRun) return console.log('This was a dry run; nothing was changed.');

  if (edits > 0 && !yes) {
    if (!process.stdin.isTTY) throw new UserError('nothing was changed, as there is no terminal to ask at; use --yes');
    if (!(await confirm(`Make ${edits === 1 ? 'this edit' : `these ${edits} edits`}?`))) {
      throw new UserError('nothing was changed');
    }
  }
  await installHere();
  chosen.forEach(installAndReport);

  rmSync(statePaths().stopped, { force: true });
  const running = await connect();
  running?.close();
  if (!running) await startWatcher({ neutral: false });
  await withWatcher(async (watcher) => {
    await attachServers(watcher);
    if (settings.enabled) await offerTitles(watcher, !yes && process.stdin.isTTY);
  });
  console.log(`\n${process.exitCode ? 'Set up in part; see above.' : await verdict()} ${closingWords(chosen)}`);
}

/** "Ready" needs the same proof as a clean `doctor`, but for the test title, which would cost a model call. */
async function verdict(): Promise<string> {
  const { findings } = await diagnose({ askProviders: false });
  const keys = findings.find(({ subject }) => subject === KEYS_SUBJECT);
  if (keys) console.log(`\nKeys: ${keys.message}.`);
  const problems = findings.filter(({ level }) => level === 'problem');
  if (problems.length === 0) return 'Ready.';
  return `Installed, but some titles will not show yet:\n${problems.map(showFinding).join('\n')}\n\nThen:`;
}

/** Returns the number of edits. */
function showPlan(found: Target[], chosen: Target[], settings: Settings): number {
  const outcomes = chosen.flatMap(planTarget);
  const edits = outcomes.filter(isChange);
  for (const edit of edits) console.log(`${showEdit(edit)}\n`);
  for (const refusal of outcomes.filter(isRefusal)) {
    console.log(`${describeRefusal(refusal).replace('left', 'Leaving')}${adviceFor(refusal)}\n`);
  }
  for (const { alsoChanges } of chosen) if (alsoChanges) console.log(`${alsoChanges}\n`);
  const labels = (list: Target[]): string => list.map(({ label }) => label).join(', ');
  const skipped = found.filter((target) => !chosen.includes(target));
  if (chosen.length > 0) console.log(`Found ${labels(chosen)}.`);
  if (skipped.length > 0) console.log(`Skipping ${labels(skipped)}: turned off in your settings.`);
  const unsure = targets.filter((target) => !found.includes(target) && hasConfigFolder(target));
  for (const { name, label } of unsure) {
    console.log(
      `${label} has settings here but is not on the PATH; if you use it, run \`alera-titles install ${name}\`.`,
    );
  }
  if (unsure.length === 0 && !found.some(({ kind }) => kind === 'agent')) {
    console.log('No agent that we know is on the PATH; add one later with `alera-titles install NAME`.');
  }
  if (!found.some(({ kind }) => kind === 'multiplexer'))
    console.log(`Titles need ${ANY_MULTIPLEXER}; neither was found.`);
  if (edits.length > 0) console.log(`To change: ${edits.map(({ site }) => abbreviate(site.file)).join(', ')}`);
  console.log(describeDestination(settings));
  return edits.length;
}

async function attachServers(watcher: WatcherClient): Promise<void> {
  for (const place of await placesToAttach()) {
    try {
      await watcher.request('servers.attach', place);
    } catch (error) {
      console.error(`A running server was not set up: ${causeOf(error)}. Run \`alera-titles doctor\`.`);
      process.exitCode = 1;
    }
  }
}

/** These titles come from what is on screen, which is more than a first prompt, so `--yes` does not cover them. */
async function offerTitles(watcher: WatcherClient, mayAsk: boolean): Promise<void> {
  const open = (await watcher.request('tabs.list')).filter(
    ({ agent, title, status }) => agent && title === null && status !== 'generating',
  );
  if (open.length === 0) return;
  const them = open.length === 1 ? '1 open agent' : `${open.length} open agents`;
  if (mayAsk && (await confirm(`\nTitle ${them} now, from the text on screen?`))) await regenerateTabs(watcher, open);
  else console.log(`\nTo title ${them} from the text on screen: alera-titles regenerate --all`);
}

function closingWords(chosen: Target[]): string {
  const lines = ['Start an agent and type a prompt. If no title shows, run `alera-titles doctor`.'];
  lines.push(...chosen.flatMap((target) => target.closingWords?.setup ?? []));
  if (!isOnPath({ commands: ['alera-titles'] })) {
    const program = shellQuote(join(packageRoot, 'bin', 'alera-titles.js'));
    lines.push(`alera-titles is not on your PATH. To put it there: ln -s ${program} ~/.local/bin/alera-titles`);
  }
  return lines.join('\n');
}
